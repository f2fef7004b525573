from django.urls import path

from campaigns.web.dice import saved_rolls

urlpatterns = [
    path("campaigns/<uuid:id>/saved-rolls/", saved_rolls.saved, name="saved_rolls"),
    path("campaigns/<uuid:id>/saved-rolls/from-form/", saved_rolls.save_from_form, name="save_roll_from_form"),
    path("campaigns/<uuid:id>/saved-rolls/<uuid:roll>/forget/", saved_rolls.forget, name="forget_roll"),
]
