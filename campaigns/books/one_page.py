"""A book as one HTML file that needs nothing else."""

from base64 import b64encode
from typing import IO

from campaigns.books.contents import Book
from campaigns.books.pictures import illustrated
from campaigns.models.upload import Upload
from campaigns.prose.pictures import MEDIA_TYPE


def write_html(book: Book, file: IO[bytes]) -> None:
    chapters = book.chapters()
    links = [(f"#{chapter.id}", chapter.title) for chapter in chapters]
    file.write((book.drawn("html_top") + book.drawn("title") + book.drawn("contents", links=links)).encode())
    for chapter in chapters:
        file.write(book.drawn("heading", chapter=chapter).encode())
        for piece in chapter.pieces:
            file.writelines(part.encode() for part in illustrated(book.reader, piece, _embedded))
    file.write(b"</main></body></html>\n")


def _embedded(upload: Upload) -> str:
    with upload.open() as file:
        return f"data:{MEDIA_TYPE};base64,{b64encode(file.read()).decode()}"
