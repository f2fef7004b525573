from django.urls import include, path

from campaigns.web.library import pages, posts, search, thread

in_campaign = [
    path("search/", search.search, name="search"),
    path("bookmarks/", posts.bookmarks, name="bookmarks"),
    path("pages/", pages.pages, name="pages"),
    path("pages/new/", pages.edit_page, name="new_page"),
    path("pages/<uuid:which>/", pages.show, {"note": False}, name="page"),
    path("pages/<uuid:which>/edit/", pages.edit_page, name="edit_page"),
    path("pages/<uuid:which>/delete/", pages.delete, {"note": False}, name="delete_page"),
    path("notes/", pages.notes, name="notes"),
    path("notes/new/", pages.edit_note, name="new_note"),
    path("notes/<uuid:which>/", pages.show, {"note": True}, name="note"),
    path("notes/<uuid:which>/edit/", pages.edit_note, name="edit_note"),
    path("notes/<uuid:which>/delete/", pages.delete, {"note": True}, name="delete_note"),
    path("thread/", thread.thread, name="thread"),
    path("thread/new/", thread.write, name="add_remark"),
    path("thread/<uuid:which>/", thread.thread, name="remark"),
    path("thread/<uuid:which>/edit/", thread.edit, name="edit_remark"),
    path("thread/<uuid:which>/delete/", thread.delete, name="delete_remark"),
]

urlpatterns = [
    path("campaigns/<uuid:id>/", include(in_campaign)),
    path("scenes/<uuid:id>/story/", posts.story, name="story"),
    path("characters/<uuid:id>/posts/", posts.of_character, name="character_posts"),
    path("posts/<uuid:id>/bookmark/", posts.bookmark, name="bookmark"),
]
