// SPDX-License-Identifier: GPL-2.0-or-later
/* Compiled with -gctf, so that the fuzzer also starts from what gcc writes. */
enum level { LOW = -1, HIGH };

struct sample {
	union {
		_Complex int unknown;
		_Complex double wave;
	};
	const unsigned int flag:3;
	enum level level:2;
	struct hidden *hidden;
	int (*print)(const char *format, ...);
	short grid[2][3][5];
	char rest[];
};

struct sample sample;
