# SPDX-License-Identifier: GPL-2.0-or-later
$(call program,release,scale-paths,selftests/scale/paths.c selftests/scale/truth.c $(CORE),-lbpf -lz)

.PHONY: scale
scale: ## Queries among all of a distribution's modules, and cost against the input's size
	@$(DEPS) $(sort $(TOOL_PACKAGES) $(VM_PACKAGES)) libbpf-dev valgrind python3 time
	@$(SUBMAKE) -s programs build/release/scale-paths
	@selftests/scale/paths
	@selftests/scale/growth
