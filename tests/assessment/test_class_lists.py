import zipfile

import openpyxl
import pytest
import xlwt

from bayes_tutorial.commands.assessment.pairing import updated
from bayes_tutorial.commands.assessment.roster import Student, read_roster

from . import exports
from .exports import saved

IDS = ["0071", "0072", "0073"]


def ids(path, id_column=None):
    return [student.id for student in read_roster(path, id_column)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "last"),
    [
        (exports.CANVAS, Student("0073", "Née, Zoë", "0073", "zoe", canvas_id="5503")),
        (exports.MOODLE, Student("0073", "Zoë Née", "0073", email="zoe@x.test")),
        (exports.BLACKBOARD, Student("0073", "Zoë Née", "0073", "zoe")),
        (exports.BRIGHTSPACE, Student("0073", "Zoë Née", "0073", "zoe")),
        (exports.GRADESCOPE, Student("0073", "Zoë Née", "0073", email="zoe@x.test")),
        (exports.REGISTRAR, Student("0073", "李祎", "0073")),
    ],
    ids=range(6),
)
def test_each_export_gives_its_students_and_nobody_else(tmp_path, text, last, encoding):
    students = read_roster(saved(tmp_path, text, encoding))
    assert ([student.id for student in students], students[-1]) == (IDS, last)


@pytest.mark.parametrize(
    ("text", "id", "name"),
    [
        ("标识符,全名,成绩,最高分\n参与人901,李祎,,2.00\n", "901", "李祎"),
        ("ID;Vollständiger Name;Bestwertung\nTeilnehmer/in901;Jo Oak;2,00\n", "901", "Jo Oak"),
        ("Identifier,Full name,ID number,Grade\nParticipant 901,Jo Oak,07,\n", "07", "Jo Oak"),
        ("名,姓,学号\n祎,李,07\n", "07", "李祎"),
        ("Name,Vorname,Matrikelnummer\nOak,Jo,07\n", "07", "Jo Oak"),
        ("Student ID\n07\n", "07", ""),
        ("学号,姓名\n07,李祎\n以上名单由教务处提供\n共 1 条记录\n", "07", "李祎"),
        ("姓名,学号,序号\n-,-,-\n李祎,07,1\n1人,,合计\n", "07", "李祎"),
        ("id,name\n07,Sid\n", "07", "Sid"),
        ("id,name\n07,Al Sid\n", "07", "Al Sid"),
        ('学 号*,姓 名\n="07",李祎\n', "07", "李祎"),
        ("Name,Student No.\nMax,20270000000000017\nTotal: 1,\n", "20270000000000017", "Max"),
        ("Student,ID,SIS Login ID,Section\nPoints Possible,,,\nJo,55,jo1,A\n", "jo1", "Jo"),
        ("First name,Last name,ID number,Email address\nJo,Oak,,j@x.test\n", "j@x.test", "Jo Oak"),
        ("id,name,Student ID,Role\nParticipant 1,Jo,9,TA\n", "Participant 1", "Jo"),
        ("名字,姓氏,ID号,Email地址,作业: 一 (实数)\n祎,李,07,j@x.test,-\n", "07", "李祎"),
        ("学号/账号,姓名\n07,李祎\n", "07", "李祎"),
        ("Student,ID,SIS User ID,SIS Login ID\n李祎,5,07,li\n测验学生,6,,3f9a\n", "07", "李祎"),
    ],
    ids=range(18),
)
def test_other_languages_and_columns(tmp_path, text, id, name):
    assert [(s.id, s.name) for s in read_roster(saved(tmp_path, text))] == [(id, name)]


def test_an_option_names_the_column(tmp_path):
    assert ids(saved(tmp_path, exports.CANVAS), "sis login id") == ["jo1", "jo2", "zoe"]
    assert ids(saved(tmp_path, exports.BRIGHTSPACE), "Username") == ["jo1", "jo2", "zoe"]
    assert ids(saved(tmp_path, "Exam code,Name\n07,Jo\n"), "Exam code") == ["07"]
    with pytest.raises(ValueError, match=r"export\.csv needs a header with 'Code', but has 'Exam"):
        ids(tmp_path / "export.csv", "Code")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("学号,Student ID\n1,2\n", "could be in any of '学号' and 'Student ID'.*--id-column"),
        ("学号,姓名,学号,姓名\n1,甲,2,乙\n", "'学号'"),
        (exports.CANVAS.replace("0073", ""), "line 6: the id is empty.*--id-column"),
        ("Student,ID,Section\nPoints Possible,,\nJo,55,A\n", "needs a header.*--id-column"),
        ("学号\n2.027e+16\n", "line 2: a spreadsheet has rounded"),
        ("Name,SID\nOak, Jo,7\n", "line 2: the header has 2 columns"),
        ("学号\n#N/A\n", "line 2: a spreadsheet seems"),
        ("学号\n2027001.0\n", "line 2: a spreadsheet seems"),
        ('学号\n"2,027,001"\n', "line 2: a spreadsheet seems"),
    ],
    ids=range(9),
)
def test_what_is_unclear_is_refused(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        read_roster(saved(tmp_path, text))


def workbook(path, value, number_format):
    """The table starts at C3, under a title, and a count beside the id has no format."""
    cells = {(1, 2): "名单", (2, 2): "序号", (2, 3): "学号", (3, 2): 7}
    if path.suffix == ".xls":
        sheet = (book := xlwt.Workbook()).add_sheet("一班")
        for (row, column), text in cells.items():
            sheet.write(row, column, text)
        sheet.write(3, 3, value, xlwt.easyxf(num_format_str=number_format))
    else:
        sheet = (book := openpyxl.Workbook()).active
        for (row, column), text in cells.items():
            sheet.cell(row + 1, column + 1, text)
        sheet.cell(4, 4, value).number_format = number_format
    book.save(path)
    return path


@pytest.mark.parametrize("name", ["list.xlsx", "list.xls"])
def test_an_id_is_what_its_cell_shows_or_is_refused(tmp_path, name):
    path, long = tmp_path / name, "20270000000000017"
    assert ids(workbook(path, 7, "000")) == ["007"]
    assert ids(workbook(path, 7, "0_);[Red](0)")) == ["7"]
    assert ids(workbook(path, 7, "General")) == ["7"]
    assert ids(workbook(path, long, "General")) == [long]
    for value, form in [(int(long), "0"), (int(long[1:]) + 10**15, "0"), (7, '"S"000')]:
        with pytest.raises(ValueError, match=r"line 4: .*(rounded|shown in the format)"):
            ids(workbook(path, value, form))


def test_an_open_document_keeps_its_zeros(tmp_path):
    cells = [
        'office:value-type="string"><text:p>id</text:p>',
        'office:value-type="float" office:value="7"><text:p>007</text:p>',
    ]
    rows = "".join(
        f"<table:table-row><table:table-cell {cell}</table:table-cell></table:table-row>"
        for cell in cells
    )
    with zipfile.ZipFile(path := tmp_path / "list.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{rows}</table:table>')
    assert ids(path) == ["007"]


def test_sheets_must_agree_or_be_named(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "list.xlsx"
    for title in ("作业", "考试"):
        sheet = book.create_sheet(title)
        sheet.append(["学号"])
        sheet.append([7])
        sheet["A2"].number_format = "00"
    book.save(path)
    assert ids(path) == ["07"]
    sheet["A2"].number_format = "000"
    book.save(path)
    with pytest.raises(ValueError, match="several sheets"):
        ids(path)
    assert ids(tmp_path / "list.xlsx:考试") == ["007"]


def test_a_worksheet_gives_known_students_their_numbers(tmp_path):
    known = read_roster(saved(tmp_path, exports.MOODLE))
    worksheet = read_roster(saved(tmp_path, exports.WORKSHEET))
    students, new = updated(known[:2], worksheet)
    assert [(s.id, s.moodle_participant) for s in students] == [("0071", "901"), ("0072", "902")]
    assert [student.id for student in new] == ["903"]


def test_a_course_whose_ids_are_canvass_numbers_is_known_by_the_names_too(tmp_path):
    known = [Student("5502", "Oak, Jo"), Student("5503", "Someone Else")]
    students, new = updated(known, read_roster(saved(tmp_path, exports.CANVAS)))
    assert [student.number for student in students] == ["0072", ""]
    assert [student.id for student in new] == ["0071", "0073"]


def test_a_second_list_leaves_both_orders_of_a_name(tmp_path):
    known = read_roster(saved(tmp_path, exports.CANVAS))
    students, _ = updated(known, read_roster(saved(tmp_path, exports.MOODLE)))
    assert (students[2].name, students[2].other_name) == ("Née, Zoë", "Zoë Née")


def test_a_name_alone_pairs_only_a_worksheets_row_and_never_namesakes(tmp_path):
    worksheet = read_roster(saved(tmp_path, exports.WORKSHEET))
    zoe, jo = Student("3", "Zoë Née"), Student("1", "Jo Oak")
    assert updated([zoe], worksheet)[0][0].moodle_participant == "903"
    assert updated([jo], [other := Student("2", "Jo Oak")]) == ([jo], [other])
    for unclear in (jo, Student("903", "Someone Else")):
        with pytest.raises(ValueError, match="does not show whether"):
            updated([unclear], worksheet)
