from django.urls import include, path

from campaigns.web.rolls import ledger, log, roll

in_campaign = [
    path("rolls/", log.roll_log, name="roll_log"),
    path("rolls/rolls.csv", log.as_csv, name="roll_log_csv"),
    path("rolls/rolls.jsonl", log.as_json_lines, name="roll_log_jsonl"),
    path("rolls/luck/", log.luck, name="luck"),
    path("ledger/", ledger.check_campaign, name="check_ledger"),
    path("ledger/ledger.jsonl", ledger.download, name="download_ledger"),
    path("ledger/proof/", ledger.proof, name="ledger_proof"),
]

in_roll = [
    path("", roll.roll, name="roll"),
    path("void/", roll.void, name="void_roll"),
    path("reveal/", roll.reveal, name="reveal_roll"),
]

urlpatterns = [
    path("campaigns/<uuid:id>/", include(in_campaign)),
    path("rolls/<uuid:id>/", include(in_roll)),
    path("verify/", ledger.check_file, name="check_file"),
]
