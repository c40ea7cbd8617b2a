// SPDX-License-Identifier: GPL-2.0-or-later
/* The options that belong to particular commands. */
#include "options.h"

struct command_options command_options;
