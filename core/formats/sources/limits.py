"""How much one file may hold. Each limit lies well above real use."""

from zipfile import ZipFile

from kinner.core.messages import UserError

MAX_FILE_BYTES = 4 << 30
MAX_WHOLE_BYTES = 512 << 20  # formats that are parsed in one piece; Office files when unpacked
MAX_DOCUMENT_LENGTH = 2_000_000
MAX_RECORD_LENGTH = 64_000_000  # a line or a JSON record, with its spans and tokens
MAX_NESTING = 100
MAX_ZIP_MEMBERS = 200_000
MAX_ZIP_RATIO = 500
_SMALL_ZIP_BYTES = 32 << 20


def check_size(name: str, size: int, limit: int) -> None:
    """Refuse a file of more than `limit` bytes."""
    if size > limit:
        raise UserError(
            "{file} is larger than the limit of {limit:,} MB for its kind. Split the file.",
            file=name,
            limit=limit >> 20,
        )


def check_length(length: int) -> None:
    """Refuse a text that is too long for one document."""
    if length > MAX_DOCUMENT_LENGTH:
        raise UserError(
            "A document may have {limit:,} characters. Split the text.", limit=MAX_DOCUMENT_LENGTH
        )


def check_expansion(name: str, archive: ZipFile, packed: int, limit: int) -> None:
    """The declared sizes can be trusted: zipfile never yields more than they say."""
    members = archive.infolist()
    unpacked = sum(member.file_size for member in members)
    allowed = min(limit, max(_SMALL_ZIP_BYTES, MAX_ZIP_RATIO * packed))
    if unpacked > allowed or len(members) > MAX_ZIP_MEMBERS:
        raise UserError(
            "{file} would unpack to {size:,} MB in {count:,} files. The limits are {limit:,} MB, "
            "{ratio} times its own size and {members:,} files.",
            file=name,
            size=unpacked >> 20,
            count=len(members),
            limit=limit >> 20,
            ratio=MAX_ZIP_RATIO,
            members=MAX_ZIP_MEMBERS,
        )
