import io

import pytest

from approval_bot.text.decoding import as_utf8, decode

TEXT = "Größe 大小 🙂\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_file_with_a_byte_order_mark_reads_like_a_clean_one(encoding):
    saved = f"\ufeff{TEXT}".encode(encoding)
    assert decode(saved) == decode(as_utf8(io.BytesIO(saved)).read()) == TEXT


def test_bytes_that_are_not_text_are_replaced_unless_the_caller_wants_to_know():
    assert decode(b"caf\xe9") == "caf\ufffd"
    with pytest.raises(UnicodeDecodeError):
        decode(b"caf\xe9", "strict")


def test_a_log_that_was_cut_while_open_is_not_taken_for_a_wider_encoding():
    log = io.BytesIO(b'\0\0\0\0{"a": 1}\n')
    assert as_utf8(log) is log
    assert decode(log.read(), "strict").endswith('{"a": 1}\n')
