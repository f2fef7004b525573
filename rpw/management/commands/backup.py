import sys
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.management import BaseCommand, CommandError, CommandParser

from rpw.backups.layout import MANIFEST, BackupError
from rpw.backups.writing import back_up, write_backup


class Command(BaseCommand):
    help = "Writes the database, the uploads and the keys to one file. The site can stay up."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="where to write it, or - for standard output")

    def handle(self, *, file: str, **options: Any) -> None:
        path = Path(file).expanduser()
        if path.exists() and not (path.is_file() and _is_replaceable(path)):
            raise CommandError(f"{path} exists and is not a backup, so it is left alone. Give another name.")
        try:
            written = write_backup(sys.stdout.buffer) if file == "-" else back_up(path)
        except BackupError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot back up to {file}: {error.strerror or error}.") from error
        for name in written.missing:
            self.stderr.write(f"Warning: the upload {name} is not in the storage, so it is not in the backup.")
        if file != "-":
            self.stdout.write(f"Wrote {path}. Rows: {written.rows}. Uploads: {written.uploads}.")
            self.stdout.write("It holds the site's keys and everybody's private text: keep it as safe as the site.")


def _is_replaceable(path: Path) -> bool:
    try:
        with ZipFile(path) as zipped:
            return MANIFEST in zipped.namelist()
    except (BadZipFile, OSError):
        return not path.stat().st_size
