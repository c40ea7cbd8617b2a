# SPDX-License-Identifier: GPL-2.0-or-later
"""Takes the version from dkms.conf, which pyproject.toml cannot do."""
import re
from pathlib import Path

from setuptools import setup

dkms_conf = Path(__file__).resolve().parents[2] / "dkms.conf"
(version,) = re.findall(r'^PACKAGE_VERSION="(.*)"$', dkms_conf.read_text(), re.MULTILINE)
setup(version=version, packages=["ctfq", "ctfq.drgn"], package_data={"ctfq": ["py.typed"]})
