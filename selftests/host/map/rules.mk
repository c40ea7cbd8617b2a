# SPDX-License-Identifier: GPL-2.0-or-later
HOST_TESTS += $(addprefix selftests/host/map/,commands_test.sh decode_test.sh locations_test.sh \
	binding_test.sh one_name_test.sh)
HOST_TEST_DEPS += build/asan/ctfq build/asan/ctfq-link
LONG_TESTS += selftests/host/map/lines_test.sh
MATRIX_TESTS += selftests/host/map/other_lines_test.sh
TEST_PACKAGES += $(CLANG_PACKAGES) clang jq qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
