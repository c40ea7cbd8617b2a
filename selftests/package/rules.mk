# SPDX-License-Identifier: GPL-2.0-or-later
LONG_TESTS += selftests/package/building
LONG_TEST_DEPS += debian-guest guest
TEST_PACKAGES += procps

MATRIX_TESTS += selftests/package/debs
MATRIX_PACKAGES += mmdebstrap uidmap

.PHONY: debian-guest
debian-guest: programs
	@$(SUBMAKE) guest KERNEL=6.12
