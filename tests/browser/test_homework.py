"""The homework page, used as a student would. Running code is in test_homework_code.py."""

import base64
import io
import json
import random
import re
from datetime import datetime

import pytest
from PIL import Image
from playwright.sync_api import expect

from bayes_tutorial.commands.assessment.roster import Student
from bayes_tutorial.exercises.typed_answers import report
from tests.assessment.homework_course import (
    CHOICE,
    CODE,
    NUMBERS,
    STUDENTS,
    WRITTEN,
    homework_course,
    packed_groups,
)
from tests.browser.harness import ROOT
from tests.browser.homework import LONG, PHONE, Homework
from tests.exercises.typed_forms import READABLE, REFUSED

ADA, MING = "S2024001", "S2024002"
MARKUP = '<img src=x onerror="document.title=1"></textarea><b>bold</b>'


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return homework_course(tmp_path_factory.mktemp("course"), due="2027-03-05T23:59:00+08:00")


@pytest.fixture
def device(new_page, course):
    """Opens the page as a file, in a browser that has nothing saved."""
    address = (course.folder / "homework.html").as_uri()
    return lambda **options: Homework(new_page(**PHONE | options), address)


@pytest.fixture
def ada(device):
    return device().sign_in(ADA)


@pytest.fixture
def photo(tmp_path):
    """As a phone takes it: large, on its side, and with a note that says so."""
    (exif := Image.Exif())[0x0112] = 6
    Image.new("RGB", (4000, 3000), "red").save(path := tmp_path / "paper.jpg", exif=exif)
    return path


def another_tab(homework):
    return Homework(homework.page.context.new_page(), homework.address)


def test_a_whole_homework_on_a_phone_with_no_network(device, course, photo, tmp_path):
    homework = device(offline=True, timezone_id="Asia/Shanghai").sign_in(" ｓ2024 001")
    expect(homework.page.locator("#due")).to_contain_text("March 5, 2027 at 23:59")
    homework.answer(NUMBERS, word="2.5×10^-3", posterior="0.9*0.2/0.22")
    expect(homework.reading(NUMBERS, "word")).to_have_text("Read as 0.0025.", **LONG)
    homework.answer(CHOICE, decision="healthy")
    homework.write(NUMBERS, "My working")
    homework.write(WRITTEN, "因为 $x^2$")
    expect(homework.question(WRITTEN).locator(".preview math msup")).to_be_visible(**LONG)
    homework.add_photos(WRITTEN, photo)
    homework.write_code(CODE, "def after_results(*_): return 1")
    path = homework.download(tmp_path)

    assert homework.warnings == [
        "The code of question 2 could not be run here, so it is handed in unrun."
    ]
    assert path.name == "S2024001.answers.json"
    content = json.loads(path.read_bytes())
    assert datetime.fromisoformat(content.pop("saved")).tzinfo
    (picture,) = content["answers"][WRITTEN].pop("pictures")
    jpeg = base64.b64decode(picture.removeprefix("data:image/jpeg;base64,"))
    assert Image.open(io.BytesIO(jpeg)).size == (1350, 1800)
    parts = {"word": "2.5×10^-3", "posterior": "0.9*0.2/0.22"}
    assert content == {
        "bayes-tutorial-answers": 1,
        "course": course.tag,
        "student": ADA,
        "answers": {
            NUMBERS: {"parts": parts, "text": "My working"},
            CODE: {"code": "def after_results(*_): return 1"},
            WRITTEN: {"text": "因为 $x^2$"},
            CHOICE: {"parts": {"decision": "healthy"}},
        },
    }
    assert homework.page.errors == []
    assert [url for url in homework.page.requests if url.startswith("http")] == []
    homework.answer(NUMBERS, word="1")
    expect(homework.page.locator("#download-status")).to_contain_text("Download it again")


def test_the_page_reads_exactly_as_cpython_does(ada):
    draw = random.Random(0)
    pieces = [*"0123456789" * 2, *".,e+-*/^()% ²½√π·。−", "Phi(", "ln(", "exp(", "000"]
    texts = ["".join(draw.choices(pieces, k=draw.randint(1, 7))) for _ in range(1500)]
    texts += [f"{draw.uniform(-9, 9):.12f}e{draw.randint(-25, 25)}" for _ in range(100)]
    texts += [f"Φ({z / 4})" for z in range(-40, 41)]
    texts += [text for text, _ in READABLE + REFUSED if len(text) <= 500]
    texts += ["3,438", "-0", "nan", "inf", "1e400", "1e-400", "1_", "0x1", "1e", "+".join("1" * 75)]
    texts += ["12345678905", "0.99999999996", "1.7976931348623157e308", "5e-324", "1e16", "1e21"]
    read = ada.page.evaluate(
        """async (texts) => {
            const packed = await fetch(`data:;base64,${document.querySelector("#reader").text}`);
            const source = new Response(packed.body.pipeThrough(new DecompressionStream("gzip")));
            const worker = new Worker(URL.createObjectURL(await source.blob()));
            const read = [];
            for (const text of texts) {
                worker.postMessage(text);
                const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
                read.push([data.readable, data.sentence]);
            }
            return read;
        }""",
        texts,
    )
    pairs = zip(texts, map(tuple, read), map(report, texts), strict=True)
    differences = [repr(each) for each in pairs if each[1] != each[2]]
    assert not differences, "\n".join(differences)


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_it_works_from_a_server(new_page, course, scheme):
    page, address = new_page(), f"{scheme}://course.invalid/homework.html"
    page.route(address, lambda route: route.fulfill(path=course.folder / "homework.html"))
    homework = Homework(page, address).sign_in(MING)
    assert page.evaluate("isSecureContext") == (scheme == "https")
    homework.answer(NUMBERS, word="1÷8")
    page.reload()
    expect(homework.reading(NUMBERS, "word")).to_have_text("Read as 0.125.", **LONG)


def test_each_student_of_a_large_class_gets_their_own_numbers(new_page, tmp_path):
    course = homework_course(tmp_path, [Student(f"é{n}ß") for n in range(130)])
    assert len(packed_groups(course)) == 3
    homework = Homework(new_page(), (tmp_path / "homework.html").as_uri())
    for student in course.students[::26]:
        homework.sign_in(student.id.upper())
        opening = course.tasks(student)[0].prompt.partition("$")[0]
        assert "%" in opening
        expect(homework.question(NUMBERS)).to_contain_text(opening)
        homework.leave("Leave and keep my work")


def test_a_mistyped_id_is_noticed(device, tmp_path):
    page = (homework := device()).page
    homework.type_id("S2024010")
    expect(page.locator("#id-problem")).to_contain_text("S2024010 is not in this class")
    homework.type_id(MING)
    expect(page.locator("#masked-name")).to_contain_text("belongs to ••明")
    expect(page.get_by_label("Type your id again")).to_be_hidden()
    homework.press("No, go back")
    homework.type_id("A 1")  # whose masked name a classmate shares
    page.get_by_label("Type your id again").fill("A1")
    homework.press("Yes, show my questions")
    expect(page.locator("#id-problem")).to_contain_text("The two ids differ")
    expect(page.locator("#sheet")).to_be_hidden()
    path = homework.sign_in("X/7").download(tmp_path)
    assert path.name == f"{STUDENTS[2].stem}.answers.json" == "x%2F7.answers.json"
    assert json.loads(path.read_bytes())["student"] == "x/7"


def test_what_is_unanswered_or_unreadable_is_listed_and_linked(ada, tmp_path):
    ada.answer(NUMBERS, word="9.4 cm")
    expect(ada.reading(NUMBERS, "word")).to_contain_text("can't be read", **LONG)
    ada.download(tmp_path)
    assert ada.warnings == [
        "Question 1, part 1 can't be read as a number.",
        "Question 1, part 2 is not answered.",
        *(f"Question {number} is not answered." for number in (2, 3, 4)),
    ]
    ada.page.get_by_role("link", name="part 2 is not answered").click()
    expect(ada.part(NUMBERS, "posterior")).to_be_focused()


def test_typing_and_handing_in_need_no_reader(new_page, course, tmp_path):
    (page := new_page()).add_init_script("delete window.Worker")
    homework = Homework(page, (course.folder / "homework.html").as_uri()).sign_in(ADA)
    homework.answer(NUMBERS, word="1/4")
    expect(homework.reading(NUMBERS, "word")).to_contain_text("handed in as you typed it")
    answers = json.loads(homework.download(tmp_path).read_bytes())["answers"]
    assert answers[NUMBERS] == {"parts": {"word": "1/4"}}


def test_an_input_method_is_not_interrupted(ada):
    ada.text(WRITTEN).focus()
    keyboard = ada.page.context.new_cdp_session(ada.page)
    for text in ("x", "xian", "xian yan"):
        ends = {"selectionStart": len(text), "selectionEnd": len(text)}
        keyboard.send("Input.imeSetComposition", {"text": text, **ends})
        expect(ada.page.locator("#to-do")).not_to_contain_text("Question 3")
    keyboard.send("Input.insertText", {"text": "先验"})
    ada.page.reload()
    expect(ada.text(WRITTEN)).to_have_value("先验")


def test_work_is_there_later_and_only_for_its_student_and_course(ada, photo, tmp_path):
    ada.answer(NUMBERS, word="1/4")
    ada.add_photos(WRITTEN, photo)
    ada.leave("Leave and keep my work")
    expect(ada.sign_in(MING).part(NUMBERS, "word")).to_have_value("")
    later = another_tab(ada)
    ada.page.close()
    expect(later.sign_in(ADA).part(NUMBERS, "word")).to_have_value("1/4")
    expect(later.photos(WRITTEN)).to_have_count(1)
    other = homework_course(tmp_path / "other", seed="another seed")
    elsewhere = Homework(later.page, (other.folder / "homework.html").as_uri()).sign_in(ADA)
    expect(elsewhere.part(NUMBERS, "word")).to_have_value("")


def test_two_tabs_share_the_work_and_its_erasing(ada):
    other = another_tab(ada).sign_in(ADA)
    ada.answer(NUMBERS, word="1")
    other.answer(NUMBERS, posterior="2")
    for tab in (ada, other):
        expect(tab.part(NUMBERS, "word")).to_have_value("1")
        expect(tab.part(NUMBERS, "posterior")).to_have_value("2")
    ada.leave("Leave and erase my work")
    expect(other.page.get_by_label("Your student id")).to_be_visible()
    expect(other.sign_in(ADA).part(NUMBERS, "word")).to_have_value("")


def test_on_a_shared_computer_work_goes_with_the_tab(device):
    homework = device().sign_in(ADA, shared=True)
    homework.answer(NUMBERS, word="1/4")
    warnings = []
    homework.page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    homework.page.reload()
    expect(homework.part(NUMBERS, "word")).to_have_value("1/4")
    assert warnings == ["beforeunload"]
    expect(another_tab(homework).sign_in(ADA).part(NUMBERS, "word")).to_have_value("")


def test_a_browser_that_cannot_save_says_so_and_loses_nothing(ada, photo, tmp_path):
    ada.page.evaluate("""() => {
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
    }""")
    ada.add_photos(WRITTEN, photo)
    expect(ada.page.locator("#not-kept")).to_contain_text("could not save your latest work")
    assert len(json.loads(ada.download(tmp_path).read_bytes())["answers"][WRITTEN]["pictures"]) == 1


def test_saving_goes_on_after_the_browser_drops_its_connection(ada):
    ada.page.evaluate("""() => {
        const { transaction } = IDBDatabase.prototype;
        IDBDatabase.prototype.transaction = function (...inputs) {
            IDBDatabase.prototype.transaction = transaction;
            this.close();
            return this.transaction(...inputs);
        };
    }""")
    ada.answer(NUMBERS, word="1/4")
    expect(another_tab(ada).sign_in(ADA).part(NUMBERS, "word")).to_have_value("1/4")


def test_with_no_storage_at_all_it_says_so_and_still_hands_in(new_page, course, tmp_path):
    (page := new_page()).add_init_script("""for (const name of ["indexedDB", "sessionStorage"]) {
        Object.defineProperty(window, name, { get() { throw new Error("refused") } });
    }""")
    homework = Homework(page, (course.folder / "homework.html").as_uri()).sign_in(ADA)
    homework.write(WRITTEN, "Mine")
    expect(page.locator("#not-kept")).to_contain_text("could not save your latest work")
    assert json.loads(homework.download(tmp_path).read_bytes())["answers"][WRITTEN] == {
        "text": "Mine"
    }


def test_a_second_device_goes_on_from_the_file_and_newer_work_is_asked_about(
    ada, device, photo, tmp_path
):
    ada.answer(NUMBERS, word="1/4", posterior="1/2")
    ada.write_code(CODE, "# mine")
    ada.add_photos(NUMBERS, photo)
    path = ada.download(tmp_path)
    laptop = device().sign_in(ADA)
    laptop.answer(NUMBERS, word="newer")

    assert laptop.load(path, "Cancel") == "Nothing was changed."
    assert laptop.warnings[0] == "They differ in question 1."
    assert laptop.warnings[1].startswith("The file is older.")
    expect(laptop.part(NUMBERS, "posterior")).to_have_value("")
    laptop.load(path, "Keep the answers here")
    expect(laptop.part(NUMBERS, "word")).to_have_value("newer")
    expect(laptop.part(NUMBERS, "posterior")).to_have_value("1/2")
    laptop.load(path, "Use the file's answers")
    assert "are loaded" in laptop.load(path)
    before = json.loads(path.read_bytes())["answers"]
    assert json.loads(laptop.download(tmp_path).read_bytes())["answers"] == before


def test_a_file_that_is_not_this_students_is_refused(ada, course, tmp_path):
    answers = {NUMBERS: {"parts": {"word": "1"}}}
    good = {"bayes-tutorial-answers": 1, "course": course.tag, "student": ADA}
    good |= {"saved": "2027-01-01T00:00:00Z", "answers": answers}
    for content, message in [
        (good | {"student": MING}, "belongs to another student"),
        (good | {"course": "other"}, "belongs to another homework"),
        (good | {"bayes-tutorial-answers": 2}, "a newer homework page"),
        (good | {"answers": answers | {WRITTEN: {"text": 7}}}, "damaged"),
        (good | {"answers": answers | {WRITTEN: {"pictures": ["paper.jpg"]}}}, "damaged"),
        ([], "not an answer file"),
    ]:
        (path := tmp_path / "a.json").write_text(json.dumps(content))
        assert message in ada.load(path)
    path.write_text(json.dumps(good)[:-9])
    assert "damaged" in ada.load(path)
    expect(ada.part(NUMBERS, "word")).to_have_value("")


def test_photos_are_limited_and_removable_and_other_files_are_named(ada, tmp_path):
    paths = [tmp_path / f"{n}.png" for n in range(21)]
    for n, path in enumerate(paths):
        Image.new("RGBA", (20 + n, 20)).save(path)
    (notes := tmp_path / "notes.jpg").write_text("not a picture")
    ada.add_photos(WRITTEN, notes, *paths)
    expect(ada.photo_status(WRITTEN)).to_contain_text("can't open notes.jpg as a photo")
    expect(ada.photo_status(WRITTEN)).to_contain_text("20 photos at most, so 20.png was not added")
    ada.press("Remove photo 1")
    ada.press("Remove")
    expect(ada.photos(WRITTEN)).to_have_count(19)
    ada.page.reload()
    expect(ada.photos(WRITTEN)).to_have_count(19)
    assert ada.photos(WRITTEN).first.evaluate("image => image.naturalWidth") == 21


def test_too_much_text_is_kept_whole_and_not_handed_in(ada):
    ada.write(WRITTEN, "x" * 50_001)
    expect(ada.question(WRITTEN)).to_contain_text("50001 characters, and the limit is 50000")
    ada.press("Download my answers")
    expect(ada.page.locator("#download-status")).to_contain_text("Nothing was downloaded", **LONG)
    expect(ada.text(WRITTEN)).to_have_value("x" * 50_001)


def test_a_students_text_stays_text(device):
    page = (homework := device()).page
    homework.type_id(MARKUP)
    expect(page.locator("#id-problem")).to_contain_text(MARKUP)
    homework.sign_in(ADA).answer(NUMBERS, word=MARKUP)
    homework.write(WRITTEN, rf"{MARKUP} $\href{{x}}{{y}}$ ${'{' * 4000}$ $\text{{{MARKUP}}}$")
    expect(homework.question(WRITTEN).locator(".preview")).to_contain_text(MARKUP, **LONG)
    assert page.locator("main :is(b, img), .preview [href]").count() == 0
    assert page.errors == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_screen_fits_a_phone_and_axe_finds_nothing(device, photo, scheme):
    page = (homework := device(color_scheme=scheme)).page
    page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")

    def check_screen():
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert page.evaluate("axe.run().then(r => r.violations.map(v => v.nodes[0].html))") == []

    check_screen()
    homework.type_id("x/7")
    page.get_by_label("Type your id again").wait_for()
    check_screen()
    homework.press("No, go back")
    homework.sign_in(ADA).answer(NUMBERS, word="?", posterior="3,438")
    homework.write(WRITTEN, f"$${'x+' * 60}y$$ and $\\wrong$")
    homework.add_photos(NUMBERS, photo)
    expect(page.locator("#to-do")).to_contain_text("can't be read", **LONG)
    check_screen()
    homework.press("Download my answers")
    page.locator("dialog[open]").wait_for()
    check_screen()


def test_the_keyboard_alone_will_do(device):
    page = (homework := device(is_mobile=False, has_touch=False)).page
    expect(page.get_by_label("Your student id")).to_be_focused()
    page.keyboard.type(f"{ADA}\n")
    expect(page.get_by_role("heading", name="Is this you?")).to_be_focused()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#who")).to_be_focused()
    for _ in range(3):
        page.keyboard.press("Tab")
    expect(homework.part(NUMBERS, "word")).to_be_focused()


def test_the_code_box_indents_and_lets_the_keyboard_go(ada):
    ada.write_code(CODE, "def f():")
    ada.page.keyboard.type("\nx = 1\nreturn x")
    expect(ada.code(CODE)).to_have_value("def f():\n    x = 1\n    return x")
    ada.press("Unindent")
    expect(ada.code(CODE)).to_have_value("def f():\n    x = 1\nreturn x")
    ada.code(CODE).select_text()
    ada.press("Indent")
    ada.page.keyboard.press("Tab")
    expect(ada.page.get_by_role("button", name="Indent", exact=True)).to_be_focused()
    ada.page.reload()
    expect(ada.code(CODE)).to_have_value("    def f():\n        x = 1\n    return x")
    ada.press("Start again")
    ada.press("Replace")
    expect(ada.code(CODE)).to_have_value(re.compile("def after_results"))
    is_wider = "area => area.scrollWidth > area.clientWidth"
    assert ada.code(CODE).evaluate(is_wider)
    ada.press("Wrap lines")
    assert not ada.code(CODE).evaluate(is_wider)
