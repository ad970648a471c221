#include "profile/redact.h"
#include "support/testing.h"

static PpRun *
add_run(PpProfile *profile, const char *label)
{
    if (profile->inputs->len == 0) {
        pp_profile_add_input(profile, "in.txt");
    }
    return pp_profile_append_run(profile, label, (PpPlace){ 0 }, NULL);
}

static void
add_function(PpProfile *profile, PpRun *run, const char *name, const char *file)
{
    pp_run_add_function(run, (PpFunction){ .name = pp_profile_intern(profile, name),
                                           .module = pp_profile_intern(profile, ""),
                                           .lines.file = pp_profile_intern(profile, file) });
}

static void
assert_flags_become(const char *flags, const char *expected, guint paths)
{
    g_autoptr(PpProfile) profile = pp_profile_new();
    PpRun *run = add_run(profile, "run_0");

    run->facts[PP_FACT_FLAGS] = pp_profile_intern(profile, flags);
    for (int pass = 0; pass < 2; pass++) {
        pp_profile_redact(profile, 0);
        assert_string_equal(run->facts[PP_FACT_FLAGS], expected);
        assert_int_equal(pp_profile_input(profile, 0)->redacted_paths, paths);
    }
}

PP_TEST(test_paths_in_text_are_replaced_and_counted)
{
    assert_flags_become("'+flang -I/home/al/src -O3 -o -I/ho...",
                        "'+flang -I<path> -O3 -o -I<path>", 2);
    assert_flags_become("-isystem/opt/x -L /a/b -Wl,-rpath,/a/b:/c/d",
                        "-isystem<path> -L <path> -Wl,-rpath,<path>:<path>", 4);
    assert_flags_become("--sysroot=/u/al/root -g", "--sysroot=<path> -g", 1);
    assert_flags_become("-I~/inc ~al/lib -I../../home/al/x", "-I<path> <path> -I<path>", 3);
    assert_flags_become("/O2 /IC:\\Users\\Al B Cole\\inc -ID:/x \\\\host\\al",
                        "/O2 /I<path> -I<path> <path>", 3);
    assert_flags_become("-I\"/Users/al/My Code/inc\" -g", "-I\"<path>\" -g", 1);
    assert_flags_become("see file:///home/al/x", "see file:<path>", 1);
    assert_flags_become("'+/home/al/bin/flang -g", "'+<path> -g", 1);
}

PP_TEST(test_other_slashes_stay)
{
    static const char *const texts[] = {
        "operator/(Vec const&, double)",
        "Vec::operator/=(double)",
        "operator/<float>(a)",
        "GFLOP/s",
        "max / mean",
        "n/a",
        "Time (s) /thread",
        "Grid::~Grid()",
        "-O2/-O3",
        "-Isrc/include",
        "~5/s",
        "java/util/HashMap.get",
        "github.com/a/b.(*T).Run",
        "\\x1b[0m",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_flags_become(texts[i], texts[i], 0);
    }
}

PP_TEST(test_files_keep_their_shortest_distinct_ending)
{
    static const char *const files[][2] = {
        { "/home/al/app/mesh/util.c", "mesh/util.c" },
        { "/home/al/app/io/util.c", "io/util.c" },
        { "/home/al/app/io/myutil.c", "myutil.c" },
        { "/home/al/main.c", "main.c" },
        { "/home/bo/main.c", "main.c (2)" },
        { "/lustre/al/a.c", "a.c" },
        { "/lustre/bo/a.c", "a.c (2)" },
        { "C:\\Users\\al\\b.c", "b.c" },
        { "../../users/al/c.c", "c.c" },
        { "src/kept.c", "src/kept.c" },
        { "/home/al", "<path>" },
    };
    g_autoptr(PpProfile) profile = pp_profile_new();
    PpRun *run = add_run(profile, "run_0");

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        add_function(profile, run, "f", files[i][0]);
    }
    pp_profile_redact(profile, 0);
    pp_profile_redact(profile, 0);
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        assert_string_equal(pp_run_function(run, i)->lines.file, files[i][1]);
    }
    assert_int_equal(pp_profile_input(profile, 0)->redacted_paths, G_N_ELEMENTS(files) - 1);
}

PP_TEST(test_two_checkouts_get_the_same_file_names)
{
    g_autoptr(PpProfile) profile = pp_profile_new();
    PpRun *old = add_run(profile, "/home/al/old/xp/");
    PpRun *new = add_run(profile, "/home/al/new/xp/");

    add_function(profile, old, "f", "/home/al/old/a.c");
    add_function(profile, new, "f", "/home/al/new/a.c");
    pp_profile_redact(profile, 0);
    assert_ptr_equal(pp_run_function(old, 0)->lines.file, pp_run_function(new, 0)->lines.file);
    assert_string_equal(old->label, "old/xp");
    assert_string_equal(new->label, "new/xp");
}

PP_TEST(test_every_kind_of_text_is_covered)
{
    g_autoptr(PpProfile) profile = pp_profile_new();
    PpRun *run = add_run(profile, "run_0");
    const char *path = pp_profile_intern(profile, "/home/al/x.c");
    PpColumn *column = pp_sheet_column(&run->loop_values, PP_METRIC_NONE, path);
    PpMeasure measure = { .name = path };

    add_function(profile, run, "run<(lambda at /home/al/x.c:3:1)>", NULL);
    pp_run_function(run, 0)->module = run->facts[PP_FACT_APPLICATION] = path;
    pp_run_add_loop(run, (PpLoop){ .lines.file = path });
    pp_run_add_loop_region(run, 0, (PpLines){ .file = path });
    pp_column_set_text(column, 0, path);
    g_array_append_val(run->global_metrics, measure);
    g_ptr_array_add(pp_profile_input(profile, 0)->notes, (gpointer)path);
    pp_profile_redact(profile, 0);

    GArray *regions = g_hash_table_lookup(run->loop_regions, NULL);

    assert_string_equal(pp_run_function(run, 0)->name, "run<(lambda at x.c:3:1)>");
    assert_string_equal(pp_run_function(run, 0)->module, "x.c");
    assert_string_equal(run->facts[PP_FACT_APPLICATION], "x.c");
    assert_string_equal(pp_run_loop(run, 0)->lines.file, "x.c");
    assert_string_equal(g_array_index(regions, PpLines, 0).file, "x.c");
    assert_string_equal(column->header, "<path>");
    assert_string_equal(pp_column_text(column, 0), "<path>");
    assert_string_equal(g_array_index(run->global_metrics, PpMeasure, 0).name, "<path>");
    assert_string_equal(pp_profile_input(profile, 0)->notes->pdata[0], "<path>");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_paths_in_text_are_replaced_and_counted),
        cmocka_unit_test(test_other_slashes_stay),
        cmocka_unit_test(test_files_keep_their_shortest_distinct_ending),
        cmocka_unit_test(test_two_checkouts_get_the_same_file_names),
        cmocka_unit_test(test_every_kind_of_text_is_covered),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
