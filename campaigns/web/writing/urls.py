from django.urls import path

from campaigns.web.writing import drafts, editor, images, languages, revisions

urlpatterns = [
    path("scenes/<uuid:id>/draft/", drafts.draft, name="draft"),
    path("posts/<uuid:id>/quote/", drafts.quote, name="quote_post"),
    path("posts/<uuid:id>/history/", revisions.history, name="post_history"),
    path("campaigns/<uuid:id>/editor/", editor.choices, name="editor_choices"),
    path("campaigns/<uuid:id>/editor/convert/", editor.convert, name="editor_convert"),
    path("campaigns/<uuid:id>/images/", images.upload, name="upload_image"),
    path("campaigns/<uuid:id>/languages/", languages.languages, name="languages"),
    path("campaigns/<uuid:id>/languages/new/", languages.edit, name="new_language"),
    path("campaigns/<uuid:id>/languages/<uuid:language>/", languages.edit, name="edit_language"),
    path("campaigns/<uuid:id>/languages/<uuid:language>/delete/", languages.delete, name="delete_language"),
    path("characters/<uuid:id>/portrait/", images.portrait, name="portrait"),
    path("images/<uuid:id>/", images.image, name="image"),
]
