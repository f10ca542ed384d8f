"""Every feature's texts exist in every language, and fill in the same places."""

import json
import re

import pytest

from tests.browser.chromium import ROOT

FOLDERS = sorted((ROOT / "clients/web/src").glob("*/text"))
SCRIPTS = {"hi": r"[\u0900-\u097f]", "es": r"[a-z]", "ar": r"[\u0600-\u06ff]"}


def read(folder, language):
    return json.loads((folder / f"{language}.json").read_text(encoding="utf-8"))


def forms(entry):
    return {"other": entry} if isinstance(entry, str) else entry


def places(text):
    return set(re.findall(r"\{(\w+)\}", text))


@pytest.mark.parametrize("language", SCRIPTS)
@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
def test_a_translation_is_complete(folder, language):
    english, translated = read(folder, "en"), read(folder, language)
    assert sorted(translated) == sorted(english)
    for key, entry in translated.items():
        source = forms(english[key])["other"]
        assert places(forms(entry)["other"]) == places(source), key
        for text in forms(entry).values():
            # "One" and "two" may be said as words.
            assert places(text) | {"count"} == places(source) | {"count"}, key
            if re.search(r"[a-z]{3} [a-z]{3}", source):
                assert re.search(SCRIPTS[language], text), key
                assert text != source, key
