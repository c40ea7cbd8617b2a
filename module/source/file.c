// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Not kernel_read_file(): that is for loading foreign data, and security
 * modules have no rule for the kernel reading itself (IPE warns about it).
 */
#include <linux/file.h>
#include <linux/fs.h>
#include <linux/fs_struct.h>
#include <linux/magic.h>
#include <linux/sched/task.h>

#include "file.h"

/* As init sees it: the caller's own mounts could hold anything. */
static struct file *open_as_init(const char *path)
{
	struct file *file;
	struct path root;

	task_lock(&init_task);
	get_fs_root(init_task.fs, &root);
	task_unlock(&init_task);
	file = file_open_root(&root, path, O_RDONLY | O_NONBLOCK, 0);
	path_put(&root);
	return file;
}

static int read_all(struct file *file, struct ctfq_bytes *contents)
{
	loff_t size = i_size_read(file_inode(file)), done = 0;
	u8 *data;

	if (file_inode(file)->i_sb->s_magic != SYSFS_MAGIC)
		return -ENOENT;
	if (size > CTFQ_MAX_INPUT)
		return -EOVERFLOW;
	data = ctfq_memory_alloc(size, false);
	if (!data)
		return -ENOMEM;
	while (done < size) {
		ssize_t got = ctfq_yield() ?: kernel_read(file, data + done, size - done, &done);

		if (got <= 0) {
			ctfq_memory_free(data);
			return got ?: -EIO;
		}
	}
	*contents = (struct ctfq_bytes){ data, size };
	return 0;
}

/* The caller passes contents->data to ctfq_memory_free(). */
int ctfq_file_read(const char *path, struct ctfq_bytes *contents)
{
	struct file *file = open_as_init(path);
	int err;

	if (IS_ERR(file))
		return PTR_ERR(file);
	err = read_all(file, contents);
	fput(file);
	return err;
}
