import subprocess
import sys

from tests.processes import operators


def test_a_worker_loads_none_of_the_frameworks_optional_packages_yet_each_can_be_imported(tmp_path):
    code = """
import sys, rpw.wsgi
assert "rest_framework.views" in sys.modules
print(sorted({"psycopg", "pygments", "requests"} & set(sys.modules)))
import django.contrib.postgres, pygments, requests
"""
    assert subprocess.check_output([sys.executable, "-c", code], env=operators(RPW_DATA_DIR=tmp_path)) == b"[]\n"
