import os
from unittest.mock import patch

from hexapla.jobs.spinning import spin_briefly_if_busy

TOO_MANY = os.cpu_count() + 1


def test_threads_spin_briefly_only_where_they_lack_free_cores():
    with patch.dict(os.environ, clear=True):
        spin_briefly_if_busy(1)
        assert "GOMP_SPINCOUNT" not in os.environ
        spin_briefly_if_busy(TOO_MANY)
        assert os.environ["GOMP_SPINCOUNT"] == "2000"


def test_the_users_own_setting_wins():
    with patch.dict(os.environ, {"GOMP_SPINCOUNT": "7"}):
        spin_briefly_if_busy(TOO_MANY)
        assert os.environ["GOMP_SPINCOUNT"] == "7"
