from django.urls import path

from campaigns.web.archives import accounts, campaigns

urlpatterns = [
    path("campaigns/import/", campaigns.import_campaign, name="import_campaign"),
    path("campaigns/<uuid:id>/archive/", campaigns.archive, name="archive"),
    path("campaigns/<uuid:id>/archive.zip", campaigns.download, name="campaign_archive"),
    path("campaigns/<uuid:id>/seats/<uuid:member>/invite/", campaigns.invite_to_seat, name="invite_to_seat"),
    path("campaigns/<uuid:id>/seats/<uuid:member>/remove/", campaigns.give_up_seat, name="give_up_seat"),
    path("accounts/data/", accounts.own_data, name="own_data"),
    path("accounts/data.zip", accounts.download, name="own_data_download"),
    path("accounts/delete/", accounts.delete_account, name="delete_account"),
]
