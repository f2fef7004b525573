from django.urls import path

from rpw.demo import views

urlpatterns = [
    path("", views.choose, name="demo"),
    path("<uuid:id>/", views.sit, name="demo_sign_in"),
]
