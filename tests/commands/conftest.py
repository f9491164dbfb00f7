from tests.files.conftest import lab_folder

__all__ = ["lab_folder"]
