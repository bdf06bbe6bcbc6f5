"""Pictures use brushes and words, and never each other."""

import re
import subprocess
import sys
from pathlib import Path

import render

SOURCES = {path: path.read_text("utf-8") for path in Path(render.__file__).parent.rglob("*.py")}


def test_no_module_imports_a_picture():
    pictures = {path.stem for path, source in SOURCES.items() if "\ndef draw_" in source}
    assert "table" in pictures
    for path, source in SOURCES.items():
        assert not pictures & set(re.findall(r"^from render(?:\.| import )(\w+)", source, re.MULTILINE)), path


def test_words_need_no_pillow():
    modules = ", ".join(f"render.words.{path.stem}" for path in SOURCES if path.parent.name == "words")
    code = f"import sys, {modules}; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
