from django.urls import include, path

from campaigns.web.recruiting import applications, directory, operating, safety

in_campaign = [
    path("recruiting/", directory.recruiting, name="recruiting"),
    path("advert/", directory.advertise, name="advertise"),
    path("advert/take-down/", directory.take_down, name="take_down_advert"),
    path("lines-and-veils/", safety.boundaries, name="lines_and_veils"),
    path("lines-and-veils/<uuid:boundary>/remove/", safety.remove_boundary, name="remove_boundary"),
]

for_operator = [
    path("", operating.reports, name="reports"),
    path("reports/<uuid:id>/close/", operating.close_report, name="close_report"),
    path("accounts/", operating.accounts, name="accounts"),
    path("accounts/<int:id>/suspend/", operating.suspend, name="suspend"),
    path("accounts/<int:id>/reinstate/", operating.reinstate, name="reinstate"),
    path("sign-ups/", operating.sign_ups, name="sign_ups"),
]

urlpatterns = [
    path("directory/", directory.listing, name="directory"),
    path("directory/<uuid:id>/", directory.advert, name="advert"),
    path("directory/<uuid:id>/apply/", applications.apply, name="apply"),
    path("applications/<uuid:id>/", applications.application, name="application"),
    path("applications/<uuid:id>/character/", applications.revise, name="revise_application"),
    path("applications/<uuid:id>/withdraw/", applications.withdraw, name="withdraw_application"),
    path("campaigns/<uuid:id>/", include(in_campaign)),
    path("scenes/<uuid:id>/warnings/", safety.warnings, name="content_warnings"),
    path("scenes/<uuid:id>/pause/", safety.pause, name="pause_scene"),
    path("scenes/<uuid:id>/pause/lift/", safety.lift_pause, name="lift_pause"),
    path("posts/<uuid:id>/report/", operating.report, name="report_post"),
    path("operator/", include(for_operator)),
]
