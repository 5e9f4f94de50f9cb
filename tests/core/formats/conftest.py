import json

import pytest

from kinner.core.formats.options import ReadOptions, Report
from kinner.core.formats.reading import read_documents


class Files:
    """Saves files in a folder, and reads them as an import would."""

    def __init__(self, folder):
        self.folder = folder
        self.report = Report()

    def save(self, name, content, encoding="utf-8"):
        if isinstance(content, list):
            content = "".join(json.dumps(it, ensure_ascii=False) + "\n" for it in content)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    def read(self, *paths, **options):
        self.report = Report()
        return list(read_documents(paths, ReadOptions(**options), self.report))

    def load(self, content, name="data", **options):
        return self.read(self.save(name, content), **options)

    def entities(self, content, name="data", **options):
        return self.quoted(self.load(content, name, **options))

    @staticmethod
    def quoted(documents):
        return [(it.text[start:end], label) for it in documents for start, end, label in it.spans]


@pytest.fixture
def files(tmp_path):
    return Files(tmp_path)
