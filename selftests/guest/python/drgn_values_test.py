#!/usr/bin/drgn
# SPDX-License-Identifier: GPL-2.0-or-later
"""ctfq's drgn plugin, with CTF or only BTF: each value is true, or an error gives the cause."""
import errno
import mmap
import subprocess
import tempfile
import time
import unittest
import warnings
from pathlib import Path

import drgn
from drgn import alignof as imported_alignof
from drgn.helpers import linux
from drgn.helpers.common.memory import identify_address

import ctfq
import ctfq.drgn
import tap
from guest import Case, loaded_modules, rows, run

prog = drgn.get_default_prog()
ONLY_BTF = ctfq.open().dicts()[0].dialect == "btf"
NEAR, FAR = "ctfq_drgn_near", "ctfq_drgn_far"
needs_variables = unittest.skipIf(ONLY_BTF, "BTF lacks most variables")
needs_btf = unittest.skipUnless(ONLY_BTF, "only BTF loses this")


def setUpModule():
    global compiler, kallsyms
    warnings.filterwarnings("ignore", r"[^:]*\[\d*\].*: pahole flattens")
    run("insmod", f"{NEAR}.ko")
    unittest.addModuleCleanup(run, "rmmod", NEAR)
    compiler = {text: int(value) for text, value in (
        line.split("\t") for line in
        Path(f"/sys/module/{NEAR}/parameters/expected").read_text().splitlines())}
    kallsyms = Path("/proc/kallsyms").read_text()


def address_of(name, module=None):
    ending = f" {name}\t[{module}]\n" if module else f" {name}\n"
    text = Path("/proc/kallsyms").read_text() if module == FAR else kallsyms
    assert text.count(ending) == 1, ending
    end = text.index(ending)
    return int(text[text.rfind("\n", 0, end) + 1:end].split()[0], 16)


def values(program=prog):
    """Returns the variable ctfq_drgn_values, by address, since BTF has only its struct."""
    return drgn.Object(program, "struct ctfq_drgn_values",
                       address=address_of("ctfq_drgn_values", NEAR))


def another_program():
    program = drgn.Program()
    program.set_kernel()
    return program


def guessing_program():
    program = another_program()
    ctfq.drgn.accept_guesses(program)
    return program


def remove_far():
    if FAR in loaded_modules():
        run("rmmod", FAR)


class FarCase(Case):
    def load_far(self, build):
        """Loads ctfq_drgn_old or ctfq_drgn_new, renamed to FAR, as two builds of one module."""
        self.addCleanup(remove_far)
        remove_far()
        with tempfile.NamedTemporaryFile() as copy:
            name = f"ctfq_drgn_{build}"
            copy.write(Path(f"{name}.ko").read_bytes().replace(name.encode(), FAR.encode()))
            copy.flush()
            run("insmod", copy.name)


class Symbols(Case):
    def test_null_has_no_symbol(self):
        self.assertEqual(str(values().null), "(void *)0x0")
        self.assertEqual(str(values().null_function), "(ctfq_drgn_fn)0x0")

    def test_no_small_number_has_one(self):
        for number in 0, 1, 4096, 0x20000:
            self.assertEqual(prog.symbols(number), [])
            self.assertRaises(LookupError, prog.symbol, number)

    @needs_variables
    def test_nor_does_identify_address_name_one(self):
        self.assertIsNone(identify_address(prog, 4096))

    def test_a_modules_per_cpu_offset_is_no_address(self):
        offset = address_of("ctfq_drgn_per_cpu", NEAR)
        self.assertEqual(prog.symbol("ctfq_drgn_per_cpu").address, offset)
        self.assertNotIn("ctfq_drgn_per_cpu", [symbol.name for symbol in prog.symbols(offset)])

    def test_code(self):
        for name, module in ("vfs_read", None), ("ctfq_drgn_helper", NEAR):
            self.assertEqual(prog.symbol(address_of(name, module) + 1).name, name)

    def test_code_has_the_name_of_its_first_alias(self):
        code = range(address_of("_stext"), address_of("_etext"))
        names = {}
        for line in kallsyms.splitlines():
            address, _, name = line.split(maxsplit=2)
            names.setdefault(int(address, 16), []).append(name)
        shared = [address for address in names if len(names[address]) > 1 and address in code]
        self.assertGreater(len(shared), 10)
        for address in shared:
            self.assertEqual(prog.symbol(address).name, names[address][0])
            self.assertEqual([symbol.name for symbol in prog.symbols(address)], names[address])

    @needs_variables
    def test_a_sleeping_task_is_in_the_function_that_the_kernel_names(self):
        start = f"{address_of('__schedule'):x} "
        first = next(line for line in kallsyms.splitlines() if line.startswith(start))
        self.assertEqual(prog.stack_trace(2)[0].symbol().name, first.split()[2])

    def test_the_start_of_a_variable(self):
        self.assertIn("init_task", [s.name for s in prog.symbols(compiler["&init_task"])])

    def test_a_size_is_right_or_unknown(self):
        for name in "init_task", "system_state":
            self.assertEqual(prog.symbol(name).size, 0 if ONLY_BTF else compiler[f"sizeof({name})"])
        self.assertEqual(prog.symbol("ctfq_drgn_values").size, compiler["sizeof(ctfq_drgn_values)"])

    @needs_variables
    def test_a_large_variable(self):
        size = prog["log_buf_len"].value_()
        self.assertGreaterEqual(size, 64 * 1024)
        self.assertEqual(prog.symbol("__log_buf").size, size)

    def test_code_reaches_to_the_next_symbol_however_far(self):
        addresses = sorted({int(line[:16], 16) for line in kallsyms.splitlines()})
        code = range(address_of("_stext"), address_of("_etext"))
        size, address = max((after - first, first) for first, after in zip(addresses, addresses[1:])
                            if first in code)
        print(f"# the longest has {size} bytes")
        self.assertEqual(prog.symbol(address).size, size)

    @needs_variables
    def test_a_variable_ends_with_its_type(self):
        end = compiler["&init_task"] + compiler["sizeof(init_task)"]
        self.assertEqual(prog.symbol(end - 1).name, "init_task")
        self.assertNotIn("init_task", [symbol.name for symbol in prog.symbols(end)])

    @needs_variables
    def test_a_flexible_array_leaves_the_size_unknown(self):
        symbol = prog.symbol(address_of("init_mm") + 8)
        self.assertEqual((symbol.name, symbol.size), ("init_mm", 0))

    def test_a_string_literal_has_no_symbol(self):
        start = address_of("__start_rodata")
        rodata = prog.read(start, address_of("__end_rodata") - start)
        self.assertEqual(prog.symbols(start + rodata.index(b"Kernel panic - not syncing")), [])


class FreedMemory(Case):
    def assertFreed(self, read):
        self.assertRaisesRegex(drgn.FaultError, "freed this memory after boot", read)

    @needs_variables
    def test_a_variable(self):
        self.assertFreed(another_program()["boot_command_line"].string_)
        self.assertEqual(prog["saved_command_line"].string_() + b"\n",
                         Path("/proc/cmdline").read_bytes())

    def test_by_address(self):
        self.assertFreed(drgn.Object(prog, "char *", address_of("boot_command_line")).string_)

    @needs_variables
    def test_a_modules_variable(self):
        self.assertTrue(prog["ctfq_drgn_boot"].absent_)

    def test_a_per_cpu_variable_without_a_cpu(self):
        self.assertRaises(drgn.FaultError, prog["runqueues"].nr_switches.value_)
        self.assertRaises(drgn.FaultError, prog["ctfq_drgn_per_cpu"].value_)


class FalseZeros(FarCase):
    def setUp(self):
        self.load_far("old")
        self.memory = drgn.Object(prog, "struct ctfq_drgn_memory",
                                  address=address_of("ctfq_drgn_memory", FAR))

    def test_true_zeros_end_at_the_guard_page(self):
        zeros = self.memory.zeros
        self.assertEqual(prog.read(zeros, mmap.PAGESIZE), bytes(mmap.PAGESIZE))
        with self.assertRaisesRegex(drgn.FaultError, "nothing is allocated") as caught:
            prog.read(zeros + 8, mmap.PAGESIZE)
        self.assertEqual(caught.exception.address, zeros.value_() + mmap.PAGESIZE)

    def test_freed_and_device_memory(self):
        for pointer, cause in (self.memory.freed, "may be freed"), (self.memory.device, "device"):
            self.assertRaisesRegex(drgn.FaultError, cause, drgn.cast("long *", pointer)[0].value_)
            self.assertEqual(str(drgn.cast("long *", pointer)), f"(long *){pointer.value_():#x}")

    def test_a_modules_init_data(self):
        with self.assertRaisesRegex(drgn.FaultError, "may be freed|nothing says"):
            # A kernel worker frees the module's init data some time after insmod.
            for _ in range(1200):
                self.assertEqual(prog.read_word(self.memory.init), 5)
                time.sleep(0.1)


class PerCpu(Case):
    def test_a_variable(self):
        self.assertEqual(linux.per_cpu(prog["ctfq_drgn_per_cpu"], 1).value_(), 77)
        for cpu in 0, 1:
            self.assertEqual(linux.per_cpu(prog["runqueues"], cpu).cpu.value_(), cpu)

    def test_a_pointer(self):
        net = drgn.Object(prog, "struct net", address=address_of("init_net"))
        names, numbers = (row for row in rows("/proc/net/snmp") if row[0] == "Tcp:")
        arrays = [linux.per_cpu_ptr(net.mib.tcp_statistics, cpu).mibs
                  for cpu in linux.for_each_possible_cpu(prog)]
        # The plugin wraps an array that pahole may have flattened in a struct, as .elements.
        counters = [getattr(array, "elements", array)[prog["TCP_MIB_RTOMIN"]] for array in arrays]
        self.assertEqual(sum(map(int, counters)), int(numbers[names.index("RtoMin")]))

    def test_every_cpu_is_counted(self):
        online = [int(row[0][3:]) for row in rows("/proc/stat")[1:] if row[0].startswith("cpu")]
        self.assertEqual(list(linux.for_each_online_cpu(prog)), online)


class Variables(Case):
    @needs_btf
    def test_one_without_a_type_is_not_taken_to_be_missing(self):
        self.assertFails(errno.ENODATA, "has 'init_task'", prog.variable, "init_task")
        self.assertFails(errno.ENODATA, "has 'slab_kset'", linux.get_slab_cache_aliases, prog)
        self.assertNotIn("no_such_name", prog)

    @needs_variables
    def test_one_that_clang_has_shrunk_is_absent(self):
        run("insmod", "values-changed.ko")
        self.addCleanup(run, "rmmod", "ctfq_test_changed")
        mode = prog["changed_mode"]
        self.assertEqual((mode.absent_, mode.type_.type_name()), (True, "int"))
        self.assertEqual(prog["values_namesake"].value_(), 2)


class SourceFiles(FarCase):
    def test_a_name_that_is_unique(self):
        self.assertEqual(prog.function("vfs_read", "fs/read_write.c").address_,
                         address_of("vfs_read"))
        self.assertTrue(prog.type("struct list_head", "types.h").has_member("prev"))
        self.assertEqual(prog.constant("IPPROTO_TCP", "in.h").value_(), 6)
        self.assertEqual(prog.function("ctfq_drgn_helper", f"{NEAR}.c").address_,
                         address_of("ctfq_drgn_helper", NEAR))

    def test_a_typedef_as_fsrefs_asks_for_it(self):
        self.assertEqual(str(prog.type("ctfq_drgn_fn", filename=f"{NEAR}.c")),
                         "typedef int (*ctfq_drgn_fn)(void)")

    def test_a_name_that_nothing_has(self):
        self.assertRaises(LookupError, prog.type, "struct ctfq_drgn_far", f"{FAR}.c")
        self.assertRaises(LookupError, prog.object, "no_such_name", filename=f"{NEAR}.c")

    def test_a_modules_own_file_decides(self):
        self.load_far("old")
        for module, member, mode in (NEAR, "near", 1), (FAR, "far", 2):
            file = f"modules/{module}.c"
            self.assertTrue(prog.type("struct ctfq_drgn_private", file).has_member(member))
            self.assertEqual(prog.constant("CTFQ_DRGN_MODE", file).value_(), mode)
            self.assertEqual(prog.function("ctfq_drgn_helper", file).address_,
                             address_of("ctfq_drgn_helper", module))

    @needs_variables
    def test_statics_of_one_name(self):
        self.load_far("old")
        self.assertEqual(prog.variable("ctfq_drgn_static", f"{NEAR}.c").near.string_(), b"hi")
        self.assertEqual(prog.variable("ctfq_drgn_static", f"{FAR}.c").far.value_(), 42)
        self.assertFails(errno.ENOTUNIQ, FAR, prog.variable, "ctfq_drgn_static")

    def test_a_file_that_does_not_decide_is_no_lookup_error(self):
        self.load_far("old")
        for lookup, name in ((prog.type, "struct ctfq_drgn_private"),
                             (prog.constant, "CTFQ_DRGN_MODE"),
                             (prog.function, "ctfq_drgn_helper")):
            self.assertFails(errno.ENOTUNIQ, "choose with filename", lookup, name, "far.h")

    def test_a_global_symbol_of_two_modules(self):
        self.load_far("old")
        with self.assertRaises((ValueError, ctfq.Error)):
            prog.symbol("__this_module")

    def test_a_module_that_lacks_the_name(self):
        self.assertFails(errno.ENOTUNIQ, f"not in module {NEAR}", prog.function, "vfs_read",
                         f"{NEAR}.c")


class Forwards(FarCase):
    def test_another_modules_struct_is_refused_until_it_is_cast(self):
        for build, value in ("old", 1001), ("new", 1003):
            self.load_far(build)
            with self.assertLogs("drgn", "WARNING") as logs:
                far = values().far
            self.assertRegex(logs.output[0], f"opaque pointer.*module {FAR}.*cast")
            self.assertRaises(LookupError, far.member_, "value")
            self.assertRaisesRegex(TypeError, "incomplete", drgn.sizeof, far.type_.type)
            self.assertRaisesRegex(TypeError, "incomplete", lambda: far + 1)
            self.assertEqual(drgn.cast("struct ctfq_drgn_far *", far).value.value_(), value)

    def test_a_guess_follows_the_module(self):
        program = guessing_program()
        self.assertFalse(values(program).far.type_.type.is_complete())
        for build, value in ("old", 1001), ("new", 1003):
            self.load_far(build)
            with self.assertWarnsRegex(ctfq.DoubtWarning, "opaque pointer"):
                self.assertEqual(values(program).far.value.value_(), value)
        remove_far()
        self.assertFalse(values(program).far.type_.type.is_complete())
        self.assertRaises(LookupError, program.type, "struct ctfq_drgn_far")


class Alignment(Case):
    NAMES = ("struct page", "struct task_struct", "struct list_head", "struct module",
             "struct ctfq_drgn_values", "struct page[2]", "call_single_data_t")

    def test_it_is_the_compilers_or_an_error(self):
        for alignof in drgn.alignof, imported_alignof:
            for name in self.NAMES:
                if ONLY_BTF:
                    self.assertFails(errno.ENODATA, "do not record", alignof, prog.type(name))
                else:
                    self.assertEqual(alignof(prog.type(name)), compiler[f"__alignof__({name})"])

    def test_a_pointer_needs_no_record(self):
        self.assertEqual(drgn.alignof(prog.type("struct page *")), 8)


class Members(Case):
    def test_bitfields_and_enums(self):
        found = values()
        self.assertEqual([found.member_(name).value_() for name in
                          ("negative", "positive", "flag", "small", "wide", "top")],
                         [-11, 21, True, -3, 0x8000000001, 0xfffffffffffffff0])
        self.assertEqual(prog["CTFQ_DRGN_BELOW"].value_(), -3)
        self.assertEqual(prog["CTFQ_DRGN_TOP"].value_(), 0xfffffffffffffff0)

    @needs_variables
    def test_two_subscripts(self):
        self.assertEqual(values().numbers[1][2].value_(), 6)
        self.assertEqual(values().grid[1][1].value.value_(), 13)
        self.assertEqual(values().words[1].string_(), b"two")
        self.assertEqual(values().table[1][0].value.value_(), 22)

    @needs_btf
    def test_two_subscripts_of_a_flattened_array(self):
        for name in "numbers", "words", "table":
            self.assertRaisesRegex(TypeError, "flattened", lambda: values().member_(name)[1])
            self.assertRaises(TypeError, len, values().member_(name))
        self.assertRaisesRegex(TypeError, "flattened", lambda: values().grid[1][1])
        self.assertRaises(TypeError, drgn.offsetof, values().type_, "numbers[1]")
        self.assertRaisesRegex(Exception, "pahole flattens",
                               lambda: values().grid.elements[1][1].value)

    @needs_btf
    def test_a_flattened_array_still_has_its_bytes(self):
        self.assertEqual(values().numbers.elements.value_(), [1, 2, 3, 4, 5, 6])
        self.assertEqual(values().words.elements.string_(), b"one")
        self.assertEqual(drgn.sizeof(values().numbers), 6 * 2)
        self.assertEqual(values(guessing_program()).numbers[5].value_(), 6)

    def test_a_tasks_name_is_always_a_string(self):
        task = drgn.Object(prog, "struct task_struct", address=compiler["&init_task"])
        self.assertEqual(task.comm.string_(), b"swapper/0")


class Threads(Case):
    def test_closing_a_source_while_they_ask(self):
        sizes = subprocess.check_output(["python3", "close_race.py", "struct task_struct", "5"])
        self.assertEqual(int(sizes), compiler["sizeof(init_task)"])


tap.main()
