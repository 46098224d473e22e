"""Only unzips and parses the data of Survivalcraft archives. Prints how many files it parsed."""

import csv
import json
import sys
import zipfile
from xml.etree import ElementTree


def parse(name: str, content: bytes) -> object:
    if name.endswith((".xml", ".xdb", ".cr")):
        return ElementTree.fromstring(content)
    if name.endswith((".txt", ".csv")):
        return list(csv.reader(content.decode("utf-8-sig").splitlines(), delimiter=";"))
    return json.loads(content)


def main() -> None:
    parsed = []
    for path in sys.argv[1:]:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.endswith("/")]
            parsed += [parse(name, archive.read(name)) for name in names]
    print(len(parsed))


main()
