from django.urls import path

from campaigns.web.carrying import books, moving_in, sheets

urlpatterns = [
    path("campaigns/<uuid:id>/move-in/", moving_in.move_in, name="move_in"),
    path("campaigns/<uuid:id>/book/", books.choose, name="book"),
    path("campaigns/<uuid:id>/book/download/", books.download, name="download_book"),
    path("campaigns/<uuid:id>/characters/import/", sheets.import_character, name="import_character"),
    path("characters/<uuid:id>/sheet.json", sheets.download, name="download_sheet"),
    path("characters/<uuid:id>/import/", sheets.replace_sheet, name="replace_sheet"),
    path("characters/<uuid:id>/print/", sheets.printable, name="print_sheet"),
]
