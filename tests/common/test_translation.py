from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from aoe3.common.translation import LANGUAGES, catalogue, listed, translate
from support import ROOT

PACKAGE = ROOT / "interpreter" / "aoe3"


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def messages_in(pattern, extractor, keywords, **options):
    found = extract_from_dir(PACKAGE, [(pattern, extractor)], {pattern: options}, keywords)
    return {message for _, _, message, _, _ in found}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_catalogue_has_each_message_of_the_code_and_no_other(language):
    python = messages_in("**.py", "python", {"translate": (2,), "sentence": (2,)})
    templates = messages_in("**/templates/**", "jinja2.ext:babel_extract", {"translate": (2,)}, silent="false")
    page = messages_in("**.js", "javascript", {"say": (1,)}, parse_template_string=True)
    assert python | templates | page == catalogue(language).keys()


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_message_has_two_translations(language):
    paths = list(PACKAGE.glob(f"common/locales/{language}/*.po"))
    assert paths
    for path in paths:
        with path.open("rb") as file:
            own = {message.id: message.string for message in read_po(file) if message.id}
        assert own == {message: catalogue(language)[message] for message in own}, path.name


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_uses_only_the_values_that_it_is_given(language):
    for message, translation in catalogue(language).items():
        assert translation
        assert placeholders(translation) <= placeholders(message)


def test_braces_in_a_value_stay_text():
    assert translate("de", "{spot} is full.", spot="{0}") == "{0} ist voll."


def test_an_unknown_language_gets_english():
    assert listed(["Red", "Blue", "Green"], "../fr") == "Red, Blue and Green"
