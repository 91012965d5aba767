"""Archives of every kind, in every place, sound and unsound."""

import gzip
import io
import os
import random
import struct
import subprocess
import tarfile
import zipfile
from pathlib import Path

import py7zr
import pytest
import zstandard
from samples import encoded, program, tarred, zipped
from support import needs, refusal, write_tree

import compdist

pytestmark = pytest.mark.usefixtures("here")


def seven_zipped(files, **options):
    with io.BytesIO() as data:
        with py7zr.SevenZipFile(
            data, "w", filters=None if options else [{"id": py7zr.FILTER_BZIP2}], **options
        ) as archive:
            for name, content in files.items():
                archive.writestr(encoded(content), name)
        return data.getvalue()


PACKERS = {
    "zip": zipped,
    "bzip2.zip": lambda files: zipped(files, zipfile.ZIP_BZIP2),
    "tar": tarred,
    "tgz": lambda files: tarred(files, "gz"),
    "tar.bz2": lambda files: tarred(files, "bz2"),
    "tar.xz": lambda files: tarred(files, "xz"),
    "tar.zst": lambda files: zstandard.compress(tarred(files)),
    "7z": seven_zipped,
    "misnamed.zip": seven_zipped,
}


def beside_two_others(name, data):
    """The files read from one student's archive, by path within the class, and the reasons for the rest."""
    write_tree("class", {"ada.py": program(1), "ben.py": program(2), name: data})
    result = compdist.scan("class", dry_run=True, no_cache=True)
    assert [entry.id for entry in result.submissions][:2] == ["ada.py", "ben.py"]
    files = [path[len("class/") :] for entry in result.submissions[2:] for path in entry.files]
    return files, sorted({skipped.reason for skipped in result.skipped})


@pytest.mark.parametrize("suffix", PACKERS)
def test_every_format_nested_and_wrapped(suffix):
    pack = PACKERS[suffix]
    inner = pack({"lab/empty.py": "", "lab/a.png": "x", "lab/josé.py": program(1)})
    Path(f"class.{suffix}").write_bytes(pack({"lab/ada.py": program(1), f"lab/ben.{suffix}": inner}))
    (pair,) = compdist.scan(f"class.{suffix}").pairs
    assert (pair.a, pair.b, pair.score) == ("ada.py", f"ben.{suffix}", 1)
    assert pair.passages[0].b.file == f"class.{suffix}/lab/ben.{suffix}/lab/josé.py"
    assert sorted(os.listdir()) == [f"class.{suffix}"]


def test_an_archive_serves_wherever_a_path_does():
    inner = zipped({"a.py": program(1)})
    write_tree(".", {"all.zip": zipped({"x/a.zip": inner, "x/b.py": program(2)}), "a.zip": inner})
    write_tree(".", {"a.py.gz": gzip.compress(program(1).encode())})
    assert compdist.check("a.zip", against="all.zip").pairs[0].b == "all.zip/x/a.zip/a.py"
    assert compdist.compare("all.zip/x/a.zip/a.py", "a.py.gz").pairs[0].score == 1
    assert compdist.compare("a.zip", "a.py.gz", base="all.zip").pairs[0].verdict == "starter code only"
    assert "no such file" in refusal("compare", "all.zip/x/c.py", "a.zip")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Núñez José.py", "utf-8"),
        ("Müller Größe.py", "cp850"),
        ("Иванов задача.py", "cp866"),
        ("张伟的作业.py", "gbk"),
        ("Çağrı Şahin ödev.py", "cp857"),
        ("Γιώργος εργασία.py", "cp737"),
        ("דוד כהן תרגיל.py", "cp862"),
        ("สมชาย งาน.py", "cp874"),
    ],
)
def test_names_in_a_legacy_code_page(name, encoding):
    stand_in = "q" * len(name.encode(encoding))
    data = zipped({stand_in: program(3)}).replace(stand_in.encode(), name.encode(encoding))
    assert beside_two_others("cy.zip", data) == ([f"cy.zip/{name}"], [])


@needs("7z")
@pytest.mark.parametrize("options", [["-tzip", "-mm=Deflate64"], ["-t7z", "-mx=9"], ["-t7z", "-mx=5"]], ids=" ".join)
def test_what_7_zip_and_windows_write(options):
    """An executable, which 7-Zip knows by its header, goes through a filter of its own."""
    executables = {}
    for name, machine in ("x86.exe", 0x8664), ("arm.exe", 0xAA64):
        start = b"MZ".ljust(60, b"\0") + struct.pack("<I", 64) + b"PE\0\0" + struct.pack("<H18xH", machine, 0x20B)
        executables[name] = start.ljust(4096, b"\0")
    write_tree("work", {"a.py": program(3) * 9, **executables})
    subprocess.run(["7z", "a", *options, "packed.bin", "work"], check=True, capture_output=True)
    assert beside_two_others("cy.zip", Path("packed.bin").read_bytes()) == (["cy.zip/work/a.py"], ["binary file"])


def header(kind, target=""):
    entry = tarfile.TarInfo()
    entry.type, entry.linkname = kind, target
    return entry


def test_no_name_or_link_leads_out():
    Path("secret.py").write_text(program(9))
    links = {"soft.py": header(tarfile.SYMTYPE, "../secret.py"), "hard.py": header(tarfile.LNKTYPE, "secret.py")}
    data = tarred({"../../up.py": program(3), "/abs.py": program(4), "pipe": header(tarfile.FIFOTYPE), **links})
    reasons = ["link, not followed", "not a regular file"]
    assert beside_two_others("cy.tar", data) == (["cy.tar/abs.py", "cy.tar/up.py"], reasons)
    assert sorted(os.listdir()) == ["class", "secret.py"]


def test_a_repeated_name_hides_neither_file():
    data = zipped({"a.py": program(3), "b.py": program(4)}).replace(b"b.py", b"a.py")
    assert len(beside_two_others("cy.zip", data)[0]) == 2


def test_a_zip_that_happens_to_hold_the_mark_of_tar():
    data = zipped({"a.py": "#" * 223 + "ustar\n" + program(3)}, zipfile.ZIP_STORED)
    assert data[257:262] == b"ustar"
    assert beside_two_others("cy.zip", data) == (["cy.zip/a.py"], [])


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"a.py": program(3)})


def multiplied(depth):
    inner = multiplied(depth - 1) if depth else b"a"
    return zipped({f"{n}.zip" if depth else f"{n}.txt": inner for n in range(16)})


def encrypted_zip():
    data = bytearray(zipped({"a.py": program(3)}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


def overlapping_zip():
    """Many entries for one stretch of data."""
    data = zipped({"a.py": program(3)})
    start, end = data.index(b"PK\1\2"), data.index(b"PK\5\6")
    entries = data[start:end] * 50
    return data[:start] + entries + struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 50, 50, len(entries), start, 0)


def declared_tar(size, kind=tarfile.REGTYPE):
    entry = header(kind)
    entry.name, entry.size = "a.txt", size
    return gzip.compress(entry.tobuf(tarfile.GNU_FORMAT) + bytes(2048))


def damaged_tar():
    data = tarred({"a.py": program(3), "b.py": program(4)})
    return data.replace(b"b.py", b"c.py")


UNSOUND = {
    "cut.zip": (lambda: zipped({"a.py": program(3)})[:-30], "corrupt archive"),
    "cut.tgz": (lambda: tarred({"a.py": program(3)}, "gz")[:300], "corrupt archive"),
    "cut.7z": (lambda: seven_zipped({"a.py": program(3)})[:200], "corrupt archive"),
    "cut.tar": (lambda: tarred({"a.py": "x", "b.py": "y"})[:1100], "corrupt archive"),
    "damaged.tar": (damaged_tar, "corrupt archive"),
    "empty.zip": (lambda: zipped({}), "empty"),
    "locked.zip": (encrypted_zip, "encrypted"),
    "locked.7z": (lambda: seven_zipped({"a.py": "x"}, password="x"), "encrypted"),
    "locked-names.7z": (lambda: seven_zipped({"a.py": "x"}, password="x", header_encryption=True), "encrypted"),
    "work.rar": (lambda: b"Rar!\x1a\x07\x01\x00" + bytes(40), "unsupported archive format"),
    "nested.zip": (lambda: nested(9), "nested too deeply"),
    "folders.zip": (lambda: zipped({"d/" * 3000 + "a.py": "x"}), "nested too deeply"),
    "zeros.zip": (lambda: zipped({"a.pdf": bytes(30 << 20)}), "unpacks to too much"),
    "zips.zip": (lambda: multiplied(4), "unpacks to too much"),
    "overlap.zip": (overlapping_zip, "unpacks to too much"),
    "vast.tgz": (lambda: declared_tar(1 << 40), "unpacks to too much"),
    "vast-name.tgz": (lambda: declared_tar(1 << 32, tarfile.GNUTYPE_LONGNAME), "unpacks to too much"),
}


@pytest.mark.parametrize("name", UNSOUND)
def test_an_unsound_archive_costs_that_one_file(name):
    make, reason = UNSOUND[name]
    assert beside_two_others(name, make()) == ([], [reason])


def test_too_many_entries():
    data = zipped({"a.py": "x"})
    start, end = data.index(b"PK\1\2"), data.index(b"PK\5\6")
    entries = data[start:end] * 500_001
    data = data[:start] + entries + struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 1, 1, len(entries), start, 0)
    assert beside_two_others("cy.zip", data) == ([], ["too many entries"])


@pytest.mark.parametrize("suffix", ["zip", "tgz"])
def test_one_students_vast_output_costs_nobody_else(suffix):
    files = {"ada/out.txt": bytes(20 << 20), "ada/a.py": program(1), "ben/a.py": program(1)}
    Path(f"class.{suffix}").write_bytes(PACKERS[suffix](files))
    result = compdist.scan(f"class.{suffix}")
    assert (result.total_flagged, len(result.skipped)) == (1, 1)


def test_a_class_that_packs_very_well_is_no_bomb():
    starter = "".join(map(program, range(100))).encode()
    Path("class.tar.zst").write_bytes(zstandard.compress(tarred({f"s{n}/a.py": starter for n in range(200)})))
    collection = compdist.scan("class.tar.zst", dry_run=True, no_cache=True)
    assert (len(collection.submissions), collection.skipped) == (200, ())


def test_a_corrupt_export_is_refused_by_name():
    Path("export.zip").write_bytes(b"<html>Please log in</html>")
    assert refusal("scan", "export.zip").endswith("cannot read export.zip: corrupt archive")


@pytest.mark.parametrize("suffix", ["zip", "tar", "tar.zst", "7z"])
def test_random_damage_never_stops_the_run(suffix):
    rng, sound = random.Random(suffix), PACKERS[suffix]({"a/b.py": program(3), "c.py": program(4)})
    for _ in range(15):
        data = bytearray(sound)
        data[rng.randrange(min(len(data), 3000))] ^= 1 << rng.randrange(8)
        files, reasons = beside_two_others(f"cy.{suffix}", bytes(data))
        assert len(files) == 2 or reasons
