"""Member lists as people have them."""

import pytest

from tenka_server.clubs import member_list
from tenka_server.eventlog.refusal import Refusal
from tenka_server.notify.letter import read_address

ZOE_AND_BEN = [("Zoë Lee", "zoe@mail.test"), ("Ben O'Hara", "ben.o'hara@mail.test")]


def read(text, encoding="utf-8"):
    found = member_list.read(text.encode(encoding), read_address)
    return [(one["name"], one["address"]) for one in found["people"]], [
        (one["row"], one["why"]) for one in found["skipped"]
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Lee <zoe@mail.test>, Ben O'Hara <ben.o'hara@mail.test>",
        'To: "Zoë Lee" <zoe@MAIL.test>; "Ben O\'Hara" <mailto:ben.o\'hara@mail.test>;',
        "Zoë Lee,zoe@mail.test\r\n\r\n,\r\nBen O'Hara,ben.o'hara@mail.test\r\n",
        "zoe@mail.test; Zoë Lee\rben.o'hara@mail.test; Ben O'Hara",
        "1\tZoë\tLee\tzoe@mail.test\t1500\n2\tBen\tO'Hara\tben.o'hara@mail.test\t1400",
        "1. Zoë Lee - zoe@mail.test\n2. Ben O'Hara (ben.o'hara@mail.test)",
        "zoe@mail.test (Zoë Lee)\nBen\u00a0O'Hara: ben.o'hara＠mail.test.",
        "\"Zoë Lee,zoe@mail.test\nBen O'Hara,ben.o'hara@mail.test",
    ],
)
def test_a_list_with_no_header_is_read_by_sight(text):
    assert read(text) == (ZOE_AND_BEN, [])


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_is_read_by_its_header_and_each_row_that_gives_nobody_is_named(delimiter, encoding):
    rows = [
        ["Tuesday club: mailing list"],
        [],
        ["Town", "First name", "Last name", "Notes", "E-mail"],
        ["Leeds", "Zoë", "Lee", '"Paid;\nask treasurer@mail.test, too"', "zoe@mail.test"],
        ["York", "Ben", "O'Hara", "", " ben.o'hara@mail.test "],
        ["", "", "", "", ""],
        ["Hull", "Cho", "Wu", "", ""],
        ["Hull", "Dee", "Ng", "", "dee@mail"],
        ["Leeds", "Zoe", "Lee", "", "ZOE@mail.test"],
    ]
    skipped = [(1, "heading"), (3, "heading"), (8, "noAddress"), (9, "badAddress"), (10, "repeat")]
    assert read("\r\n".join(map(delimiter.join, rows)), encoding) == (ZOE_AND_BEN, skipped)


def test_names_with_commas_bare_addresses_and_a_japanese_sheet():
    assert read("Lee, Zoë <zoe@mail.test>; 'ben@mail.test' <ben@mail.test>; cho@mail.test dee@mail.test") == (
        [("Lee, Zoë", "zoe@mail.test"), *(("", f"{name}@mail.test") for name in ("ben", "cho", "dee"))],
        [],
    )
    assert read("Zoë Lee,zoe@mail.test\nTaë Lädä-Tiçbôfé,tae@mail.test")[0][1] == ("Taë Lädä-Tiçbôfé", "tae@mail.test")
    sheet = "会員名簿\n番号,氏名,メールアドレス\n1,山田 花子,hanako@mail.test\n"
    assert read(sheet, "cp932") == ([("山田 花子", "hanako@mail.test")], [(1, "heading"), (2, "heading")])


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        (b"PK\x03\x04 a workbook", "listNotText"),
        (b" ".join(b"m%d@mail.test" % number for number in range(501)), "listTooLong"),
        (b"x\n" * 100_000, "listTooLong"),
        (b"a@ b@ " * 40_000, "listTooLong"),
    ],
    ids=["workbook", "people", "rows", "signs"],
)
def test_what_is_no_list_or_too_long_is_refused(raw, reason):
    with pytest.raises(Refusal) as raised:
        member_list.read(raw, read_address)
    assert raised.value.reason == reason


@pytest.mark.parametrize("cell", ["ann lee@mail.test", "ann. lee@mail.test", "ann@mail.co,uk", "ann@mail.co. uk"])
def test_no_part_of_a_mistyped_address_is_taken_for_the_whole(cell):
    assert read(f"Name;Email\nAnn;{cell}") == ([], [(1, "heading"), (2, "badAddress")])


@pytest.mark.parametrize(
    "cell", ["ann@mail.test (work)", "ann@mail.test - old", "Ann L <ann@mail.test>", "ann@mail.test / lee@mail.test"]
)
def test_an_address_is_found_beside_a_note_a_name_or_a_second_address(cell):
    assert read(f"Name;Email\nAnn;{cell}")[0] == [("Ann", "ann@mail.test")]


@pytest.mark.parametrize("delimiter", [", ", "; "])
def test_each_entry_of_a_mail_line_that_gives_nobody_is_named(delimiter):
    entries = ["Ann Lee <ann@mail.test>", "Ben Ng", "Cho Wu <cho@mail.test>", "dee.mail.test", "eve@mail.test", "Fay"]
    assert read(delimiter.join(entries)) == (
        [("Ann Lee", "ann@mail.test"), ("Cho Wu", "cho@mail.test"), ("", "eve@mail.test")],
        [(1, "noAddress"), (1, "badAddress"), (1, "noAddress")],
    )


@pytest.mark.parametrize("title", ["Tenka @ The Crown", "Questions to secretary@mail.test", "Mailing list"])
def test_neither_a_title_nor_a_row_that_speaks_of_mail_hides_the_header(title):
    sheet = f"{title}\nTown,Name,Email\nLeeds,Ismail Khan,\nHull,Bob,no email\nYork,Ann Lee,ann@mail.test"
    skipped = [(1, "heading"), (2, "heading"), (3, "noAddress"), (4, "noAddress")]
    assert read(sheet) == ([("Ann Lee", "ann@mail.test")], skipped)


def test_a_mail_programs_list_may_stand_above_a_sheet_and_have_surnames_first():
    text = "ann@mail.test\nBen <ben@mail.test>\nNew members\nName\tEmail\nCho\tcho@mail.test"
    people = [("", "ann@mail.test"), ("Ben", "ben@mail.test"), ("Cho", "cho@mail.test")]
    assert read(text) == (people, [(3, "heading"), (4, "heading")])
    assert read("O'Neil, Sean <sean@mail.test>, Doe, John Q. <john@mail.test>") == (
        [("O'Neil Sean", "sean@mail.test"), ("Doe John Q.", "john@mail.test")],
        [],
    )
