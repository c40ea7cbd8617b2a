# SPDX-License-Identifier: GPL-2.0-or-later
HOST_TESTS += selftests/kbuild/arguments selftests/kbuild/configurations
HOST_TEST_DEPS += build/ctfq build/ctfq-link
TEST_PACKAGES += ccache $(CLANG_PACKAGES)

MATRIX_TESTS += selftests/kbuild/packages
MATRIX_PACKAGES += debhelper rsync
