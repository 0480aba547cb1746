import gzip
from random import Random

from tools.site.packs import pack


def test_a_pack_of_text_and_noise_is_plain_gzip():
    noise = bytes(Random(0).choices(range(8), k=200_000))
    members = {"/a.txt": b"".join(b"line %d\n" % n for n in range(30_000)), "/b.network": noise}
    entry, packed = pack("mixed", members)
    assert gzip.decompress(packed) == b"".join(members.values())
    assert entry["size"] < len(gzip.compress(b"".join(members.values())))


def test_a_whole_package_needs_one_placeholder():
    names = ["/p/__init__.py", "/p/a.py", "/p/q/__init__.py", "/split/b.py", "/c.py"]
    entry, _ = pack("library", dict.fromkeys(names, b"pass"))
    assert entry["placeholders"] == ["/p/__init__.py", "/split/b.py", "/c.py"]
