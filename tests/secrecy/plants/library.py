from campaigns.commands import bookmarks, pages, thread, uploads
from campaigns.prose.markup import from_text
from tests.writing.test_images import picture


def plant(garden):
    def write(kind, /, text="", **details):
        details = pages.PageDetails(title=garden.marker(f"{kind}title"), **details)
        html = from_text(f"{garden.marker(f'{kind}text')} {text}")
        garden.hidden("pages", pages.save_page(member=garden.gm, details=details, html=html))

    chart = garden.hidden("images", uploads.upload_image(member=garden.gm, file=picture())).get_absolute_url()
    write("gmpage", readers="gm")
    write("handout", f"[img]{chart}[/img]", kind="handout", readers="some", audience=[str(garden.ilse.id)])

    details = pages.NoteDetails(title=garden.marker("notetitle"))
    garden.hidden(
        "notes", pages.save_note(member=garden.gm, details=details, html=from_text(garden.marker("notetext")))
    )
    garden.shown("thread", thread.add_remark(member=garden.ana, html=from_text("Hello, all.")))
    bookmarks.bookmark(member=garden.gm, post=garden.post(garden.gm, garden.marker("bookmarked"), to=[]))
