# SPDX-License-Identifier: GPL-2.0-or-later
HOST_TESTS += selftests/kbuild/arguments
HOST_TEST_DEPS += build/ctfq build/ctfq-link
