/* What happens before and after any reader: finding the files, naming them, and refusing them. */
#include <ftw.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "support/reading.h"

#define TABLE "Name,Time (s)\nf,1\n"
#define PAGE "<html><table><tr><th>Name<th>Coverage (%)<tr><td>f<td>100</table></html>\n"

static int
enter_scratch_folder(void **state)
{
    *state = g_dir_make_tmp("perfplate-XXXXXX", NULL);
    return *state != NULL ? chdir(*state) : -1;
}

static int
remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
             G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static int
remove_scratch_folder(void **state)
{
    g_autofree char *folder = *state;

    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void
put(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);

    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void
assert_path_refused(const char *path, const char *part)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *message = refusal_of_file(whole);

    assert_contains(message, part);
}

PP_TEST(test_wrong_files_are_told_what_they_are)
{
    assert_text_refused("", "t.txt:1: is empty");
    assert_text_refused("\n \r\n", "t.txt:1: is empty");
    assert_text_refused("PERFILE2h", "perf report --stdio");
    assert_text_refused("gmon\x01", "gprof PROGRAM gmon.out");
    assert_text_refused("PK\x03\x04", "save the sheet as CSV");
    assert_text_refused("\3757zXZ", "compressed with xz");
    assert_text_refused("app 71 5.25: 250000 cpu-clock: \n\t11c9 main+0x9 (app)\n", "perf script");
    assert_text_refused("\n Performance counter stats for './app':\n", "perf stat");
    assert_text_refused("Dear Ada,\nhow are you?\n", "is not a known kind of profile");
}

PP_TEST(test_a_failure_leaves_the_earlier_inputs)
{
    static const char binary[] = TABLE "g,\0\n";
    static const char broken[] = "Name,gcc,clang\nf,1,2\ng,1,?\n";
    g_autoptr(PpProfile) profile = profile_of_text(TABLE);
    g_autoptr(GError) error = NULL;

    assert_false(pp_read_memory(profile, "b", binary, sizeof binary - 1, 0, &error));
    assert_contains(error->message, "b:3: holds binary data");
    assert_false(pp_read_memory(profile, "c", broken, strlen(broken), 0, NULL));
    assert_int_equal(profile->inputs->len, 1);
    assert_int_equal(profile->runs->len, 1);
}

PP_TEST(test_lines_and_rows_past_the_limits_are_refused)
{
    g_autofree char *long_line = g_strnfill(PP_MAX_LINE_BYTES + 1, 'x');
    g_autofree char *many_lines = g_strnfill(PP_MAX_ROWS + 1, '\n');

    many_lines[0] = 'x';
    many_lines[PP_MAX_ROWS] = 'x';
    assert_text_refused(long_line, "limit of 16 MiB");
    g_autofree char *too_many = g_strconcat("x\n", many_lines, NULL);

    assert_text_refused(too_many, "limit of 10 million rows");
}

PP_TEST(test_hash_is_that_of_the_bytes)
{
    g_autoptr(PpProfile) profile = profile_of_text(TABLE);
    g_autofree char *expected = g_compute_checksum_for_string(G_CHECKSUM_SHA256, TABLE, -1);

    assert_true(pp_read_memory(profile, "t", TABLE, strlen(TABLE), 0, NULL));
    assert_null(pp_profile_input(profile, 0)->sha256);
    assert_string_equal(pp_profile_input(profile, 1)->sha256, expected);
}

PP_TEST(test_names_are_distinct_but_show_no_user)
{
    const char *const paths[] = { "gcc/p.csv", "clang/p.csv", "home/ada/q.csv", "home/bob/q.csv",
                                  "home/ada" };
    g_autoptr(PpProfile) profile = pp_profile_new();

    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        if (g_str_has_suffix(paths[i], ".csv")) {
            put(paths[i], TABLE);
        }
        assert_true(pp_read_path(profile, paths[i], 0, NULL));
    }
    assert_string_equal(pp_profile_input(profile, 0)->name, "gcc/p.csv");
    for (guint i = 2; i < profile->inputs->len; i++) {
        assert_lacks(pp_profile_input(profile, i)->name, "ada");
        assert_lacks(pp_profile_input(profile, i)->name, "bob");
    }
}

PP_TEST(test_a_report_is_found_among_many_files_and_circular_links)
{
    g_autoptr(PpProfile) profile = pp_profile_new();

    put("one/RESULTS/a_one_html/fcts_and_loops.html", PAGE);
    put("one/RESULTS/a_one_html/detailed/run_1/fcts_and_loops.html", "cut");
    put("one/docs/index.html", "not a report");
    for (int i = 0; i < 300; i++) {
        g_autofree char *path = g_strdup_printf("one/RESULTS/a_one_html/loop_%d.html", i);

        put(path, "<html>");
    }
    assert_int_equal(symlink("..", "one/RESULTS/up"), 0);
    assert_int_equal(mkfifo("one/lprof_functions.csv", 0600), 0);
    assert_true(pp_read_path(profile, "one", 0, NULL));
    assert_string_equal(pp_profile_input(profile, 0)->name, "one");
    assert_int_equal(pp_profile_run(profile, 0)->functions->len, 1);
}

PP_TEST(test_folders_without_exactly_one_profile_are_refused)
{
    put("two/a/RESULTS/x_one_html/fcts_and_loops.html", PAGE);
    put("two/a/shared/lprof/lprof_functions.csv", TABLE);
    put("two/b/shared/lprof/lprof_functions.csv", TABLE);
    put("tables/a.csv", TABLE);
    put("tables/b.csv", TABLE);
    put("recorded/perf.data", "PERFILE2");
    put("none/notes.txt", "nothing\n");
    assert_int_equal(symlink("circle", "circle"), 0);
    assert_path_refused("two", "holds 2 ONE View reports");
    assert_path_refused("tables", "holds 2 profiles");
    assert_path_refused("none", "holds no ONE View report");
    assert_path_refused("recorded", "perf.data:1: is perf's binary recording");
    assert_path_refused("circle", "symbolic links");
    assert_path_refused("absent", "cannot be read");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_wrong_files_are_told_what_they_are),
        cmocka_unit_test(test_a_failure_leaves_the_earlier_inputs),
        cmocka_unit_test(test_lines_and_rows_past_the_limits_are_refused),
        cmocka_unit_test(test_hash_is_that_of_the_bytes),
        cmocka_unit_test(test_names_are_distinct_but_show_no_user),
        cmocka_unit_test(test_a_report_is_found_among_many_files_and_circular_links),
        cmocka_unit_test(test_folders_without_exactly_one_profile_are_refused),
    };

    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
