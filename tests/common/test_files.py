import pytest

from aoe3 import RulesError
from aoe3.common.files import decode_source

TEXTS = ["name: Ä\n", "a: 1\n", "name: „Öl“ – 5 €\n", "a: ÄÖÜäöüß ÄÖÜäöüß\n", "text: „Groß“\n", "#===\n!!!???$$$\n", ""]

TEXTS += ["text: Groß… und groß–artig\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", TEXTS)
def test_even_a_tiny_or_odd_file_is_read_right(text, encoding):
    assert decode_source(text.encode(encoding), "file").text == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_refused_by_name(encoding):
    with pytest.raises(RulesError, match="byte-order mark"):
        decode_source("name: Größe\n".encode(encoding), "file")


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("name", ["Zollhäuschen", "Łódź", "a – b", "Öl", "Мельница"])
@pytest.mark.parametrize("stray", [b"\xfc", b"\x81"])
def test_a_stray_byte_in_utf_8_is_refused_where_it_stands(mark, name, stray):
    with pytest.raises(RulesError, match="file:2:4: this character is not in UTF-8"):
        decode_source(mark + f"name: {name}\r\n# f".encode() + stray + b"r\n", "file")
