# SPDX-License-Identifier: GPL-2.0-or-later
HOST_TESTS += $(addprefix selftests/host/file/,archive_modules_test.sh compression_test.sh \
	containers_test.sh dwarf_test.sh images_test.sh long_btf_header_test.sh \
	producer_losses_test.sh real_dicts_test.sh split_btf_test.sh toolchain_faults_test.sh)
TEST_PACKAGES += bzip2 cpio lz4 lzop mkbootimg time u-boot-tools xz-utils zstd

MATRIX_TESTS += selftests/host/file/debian_images_test.sh
