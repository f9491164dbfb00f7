import pytest

from tests.files.people import MEN, TEST, TRAIN, WOMEN, text, write


@pytest.fixture(autouse=True)
def lab_folder(tmp_path, monkeypatch):
    """Work in a folder that holds the classic lab's files."""
    monkeypatch.chdir(tmp_path)
    write(
        {
            "man.TXT": text(MEN, "{h} {w}"),
            "woman.TXT": text(WOMEN, "{h} {w}"),
            "test.txt": text(TEST),
            "class.csv": "Height,Weight,Shoe,Sex\n" + text(TRAIN, "{h},{w},{shoe},{s}"),
        }
    )
