/* The library as a program sees it: through the public header alone. */
#include <cairo.h>
#include <glib/gstdio.h>
#include <json.h>
#include <perfplate/perfplate.h>

#include "support/testing.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpOptions, pp_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpProfile, pp_profile_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpReport, pp_report_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

static const char before[] = "Name,Time (s)\nsolve,6\nrelax,2\n";
static const char after[] = "Name,Time (s)\nsolve,9\nrelax,2\n";

static bool
read_text(PpProfile *profile, const char *name, const char *text, PpError **error)
{
    return pp_profile_read_memory(profile, name, text, strlen(text), NULL, error);
}

static PpProfile *
own_profile(void)
{
    PpProfile *profile = pp_profile_new();

    assert_true(pp_profile_add_run(profile, "heat", 10, NULL));
    assert_true(pp_profile_add_function(profile, "solve", "heat", 7, NULL));
    assert_true(pp_profile_add_loop(profile, 1, -1, "/home/ada/heat/solve.c", 40, 58, 1, NULL));
    assert_true(pp_profile_add_loop(profile, 2, 1, "/home/ada/heat/solve.c", 42, 50, 3, NULL));
    assert_true(pp_profile_add_loop(profile, 3, 1, "/home/ada/heat/solve.c", 52, 55, 2, NULL));
    assert_true(pp_profile_add_function(profile, "relax", NULL, 2, NULL));
    return profile;
}

/* With one option, or none if its name is NULL. */
static PpReport *
report_with(PpProfile *profile, const char *name, const char *value)
{
    g_autoptr(PpOptions) options = pp_options_new();

    assert_true(name == NULL || pp_options_set(options, name, value, NULL));

    PpReport *report = pp_report_new(profile, options, NULL);

    assert_non_null(report);
    return report;
}

static char *
render(PpReport *report, const char *format)
{
    size_t size = 0;
    char *text = pp_report_render(report, format, &size, NULL);

    assert_non_null(text);
    assert_int_equal(strlen(text), size);
    return text;
}

static char *
json_of(PpProfile *profile)
{
    g_autoptr(PpReport) report = report_with(profile, NULL, NULL);

    return render(report, "json");
}

static void
assert_json_is(PpProfile *profile, const char *expected)
{
    g_autofree char *json = json_of(profile);

    assert_string_equal(json, expected);
}

static double
number_at(json_object *root, const char *pointer)
{
    json_object *value = NULL;

    assert_int_equal(json_pointer_get(root, pointer, &value), 0);
    return json_object_get_double(value);
}

/* Frees the error. */
static void
assert_refused(bool is_done, PpError **error, const char *part)
{
    assert_false(is_done);
    assert_contains(pp_error_message(*error), part);
    g_clear_pointer(error, pp_error_free);
}

PP_TEST(test_a_file_and_its_bytes_read_alike)
{
    g_autofree char *path = pp_test_project_path("examples/profiles/bigdft-loops.txt");
    g_autofree char *text = NULL;
    g_autoptr(PpProfile) from_file = pp_profile_new();
    g_autoptr(PpProfile) from_memory = pp_profile_new();

    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    assert_true(pp_profile_read(from_file, path, NULL, NULL));
    assert_true(read_text(from_memory, "bigdft-loops.txt", text, NULL));

    g_autofree char *json = json_of(from_file);

    assert_contains(json, "\"exclusive_pct\"");
    assert_json_is(from_memory, json);
}

PP_TEST(test_own_numbers_are_shares_of_the_wall_time)
{
    g_autoptr(PpProfile) profile = own_profile();
    g_autofree char *text = json_of(profile);
    g_autoptr(json_object) json = json_tokener_parse(text);

    assert_near(number_at(json, "/runs/0/wall_time_s"), 10, 0);
    assert_near(number_at(json, "/runs/0/functions/0/coverage_pct"), 70, 1e-9);
    assert_near(number_at(json, "/runs/0/functions/1/coverage_pct"), 20, 1e-9);
    assert_near(number_at(json, "/runs/0/loops/0/exclusive_pct"), 10, 1e-9);
    assert_near(number_at(json, "/runs/0/loops/0/inclusive_pct"), 60, 1e-9);
    assert_near(number_at(json, "/runs/0/loops/2/parent"), 1, 0);
}

PP_TEST(test_own_numbers_without_a_wall_time_add_up_to_it)
{
    g_autoptr(PpProfile) profile = pp_profile_new();

    assert_true(pp_profile_add_run(profile, "heat", NAN, NULL));
    assert_true(pp_profile_add_function(profile, "solve", NULL, 3, NULL));
    assert_true(pp_profile_add_function(profile, "relax", NULL, 1, NULL));

    g_autofree char *text = json_of(profile);
    g_autoptr(json_object) json = json_tokener_parse(text);

    assert_near(number_at(json, "/runs/0/wall_time_s"), 4, 0);
    assert_near(number_at(json, "/runs/0/functions/0/coverage_pct"), 75, 1e-9);
}

PP_TEST(test_own_paths_are_removed_unless_asked_for)
{
    g_autoptr(PpProfile) profile = own_profile();
    g_autofree char *redacted = json_of(profile);
    g_autoptr(PpReport) report = report_with(profile, "keep-paths", NULL);
    g_autofree char *whole = render(report, "json");

    assert_contains(redacted, "solve.c");
    assert_lacks(redacted, "ada");
    assert_contains(whole, "/home/ada/heat/solve.c");
}

PP_TEST(test_bad_own_numbers_are_refused_and_change_nothing)
{
    g_autoptr(PpProfile) profile = own_profile();
    g_autofree char *json = json_of(profile);
    PpError *error = NULL;

    assert_refused(pp_profile_add_run(profile, "next", -1, &error), &error, "negative");
    assert_refused(pp_profile_add_function(profile, "f", NULL, INFINITY, &error), &error,
                   "endless");
    assert_refused(pp_profile_add_loop(profile, 4, 1, NULL, 0, 0, 1, &error), &error, "loop 1 is");
    assert_refused(pp_profile_add_loop(profile, -4, -1, NULL, 0, 0, 1, &error), &error, "id");
    assert_refused(pp_profile_add_loop(profile, 4, -1, "a.c", 9, 8, 1, &error), &error, "ends");
    assert_json_is(profile, json);
}

PP_TEST(test_own_rows_come_in_order_and_within_limits)
{
    g_autoptr(PpProfile) profile = pp_profile_new();
    PpError *error = NULL;

    assert_refused(pp_report_new(profile, NULL, &error) != NULL, &error, "empty");
    assert_refused(pp_profile_add_function(profile, "f", NULL, 1, &error), &error, "add_run");
    assert_true(pp_profile_add_run(profile, "heat", NAN, NULL));
    assert_refused(pp_profile_add_loop(profile, 0, -1, NULL, 0, 0, 1, &error), &error,
                   "add_function");
    assert_true(pp_profile_add_function(profile, "f", NULL, 300, NULL));
    for (int id = 0; id < 256; id++) {
        assert_true(pp_profile_add_loop(profile, id, id - 1, NULL, 0, 0, 1, NULL));
    }
    assert_refused(pp_profile_add_loop(profile, 256, 255, NULL, 0, 0, 1, &error), &error, "256");
    assert_true(pp_profile_add_loop(profile, 7, -1, NULL, 0, 0, 1, NULL));
    assert_refused(pp_report_new(profile, NULL, &error) != NULL, &error, "the id 7");
}

PP_TEST(test_a_failed_read_has_a_place_and_changes_nothing)
{
    g_autoptr(PpProfile) profile = own_profile();
    g_autofree char *json = json_of(profile);
    PpError *error = NULL;

    assert_false(read_text(profile, "bad.csv", "Name,Time (s)\nsolve,6\nrelax,2,7\n", &error));
    assert_string_equal(pp_error_file(error), "bad.csv");
    assert_int_equal(pp_error_line(error), 3);
    assert_refused(false, &error, "bad.csv:3: ");
    assert_false(pp_profile_read(profile, "no/such/file", NULL, &error));
    assert_string_equal(pp_error_file(error), "no/such/file");
    assert_int_equal(pp_error_line(error), 0);
    pp_error_free(error);
    assert_false(read_text(profile, "empty", "", NULL));
    assert_json_is(profile, json);
}

PP_TEST(test_bad_options_are_explained)
{
    g_autoptr(PpOptions) options = pp_options_new();
    PpError *error = NULL;

    assert_false(pp_options_set(options, "thme", "dark", &error));
    assert_null(pp_error_file(error));
    assert_refused(false, &error, "did you mean \"theme\"?");
    assert_refused(pp_options_set(options, "theme", NULL, &error), &error, "takes a value");
    assert_refused(pp_options_set(options, "keep-paths", "no", &error), &error, "takes no value");
    assert_refused(pp_options_set(options, "top", "2.5", &error), &error, "number of rows");
    assert_refused(pp_options_set(options, "max-slowdown", "5%x", &error), &error, "a number");
}

PP_TEST(test_each_report_of_a_profile_has_its_own_names)
{
    g_autoptr(PpProfile) profile = pp_profile_new();
    g_autofree char *path = pp_test_project_path("tests/fixtures/oneview/multirun");

    assert_true(pp_profile_read(profile, path, NULL, NULL));
    assert_true(read_text(profile, "before.csv", before, NULL));

    g_autoptr(PpReport) plain = report_with(profile, NULL, NULL);
    g_autofree char *json = render(plain, "json");
    g_autoptr(PpReport) anonymous = report_with(profile, "anonymize", NULL);
    g_autoptr(PpReport) renamed = report_with(profile, "rename", "relax=smooth");
    g_autoptr(PpReport) labelled = report_with(profile, "label", "Monday");
    g_autofree char *anonymous_json = render(anonymous, "json");
    g_autofree char *renamed_json = render(renamed, "json");
    g_autofree char *labelled_json = render(labelled, "json");
    g_autofree char *later_json = render(plain, "json");

    assert_lacks(anonymous_json, "relax");
    assert_contains(renamed_json, "smooth");
    assert_contains(labelled_json, "Monday");
    assert_lacks(labelled_json, "smooth");
    assert_string_equal(later_json, json);
    assert_json_is(profile, json);
}

PP_TEST(test_a_failed_report_changes_nothing)
{
    g_autoptr(PpProfile) profile = pp_profile_new();
    g_autoptr(PpOptions) options = pp_options_new();
    PpError *error = NULL;

    assert_true(read_text(profile, "before.csv", before, NULL));

    g_autofree char *json = json_of(profile);

    assert_true(pp_options_set(options, "label", "Monday", NULL));
    assert_true(pp_options_set(options, "rename", "solve=step", NULL));
    assert_true(pp_options_set(options, "rename", "absent=x", NULL));
    assert_refused(pp_report_new(profile, options, &error) != NULL, &error, "absent");
    assert_json_is(profile, json);
}

PP_TEST(test_the_verdict_follows_the_threshold)
{
    g_autoptr(PpProfile) profile = pp_profile_new();

    assert_true(read_text(profile, "before.csv", before, NULL));
    assert_true(read_text(profile, "after.csv", after, NULL));

    g_autoptr(PpReport) strict = report_with(profile, "max-slowdown", "5");
    g_autoptr(PpReport) lenient = report_with(profile, "max-slowdown", "60");

    assert_true(pp_report_has_slowdown(strict));
    assert_false(pp_report_has_slowdown(lenient));
}

PP_TEST(test_a_file_holds_the_bytes_of_memory)
{
    g_autoptr(PpProfile) profile = own_profile();
    g_autoptr(PpReport) report = report_with(profile, NULL, NULL);
    g_autofree char *folder = g_dir_make_tmp("perfplate-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "report.pdf", NULL);
    g_autofree char *stored = NULL;
    size_t size = 0, stored_size = 0;
    g_autofree char *bytes = pp_report_render(report, "pdf", &size, NULL);
    PpError *error = NULL;

    assert_refused(pp_report_write_all(report, (const char *[]){ path, "r.doc", NULL }, &error),
                   &error, "unknown format");
    assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    assert_true(pp_report_write(report, path, NULL, NULL));
    assert_true(g_file_get_contents(path, &stored, &stored_size, NULL));
    assert_memory_equal(stored, "%PDF-", 5);
    assert_int_equal(stored_size, size);
    assert_memory_equal(stored, bytes, size);
    assert_int_equal(g_remove(path), 0);
    assert_int_equal(g_remove(folder), 0);
}

static gsize
count_painted(cairo_surface_t *image, int from_x, int to_x)
{
    const unsigned char *row = cairo_image_surface_get_data(image);
    gsize count = 0;

    for (int y = 0; y < cairo_image_surface_get_height(image); y++) {
        for (int x = from_x; x < to_x; x++) {
            count += row[x] != 0;
        }
        row += cairo_image_surface_get_stride(image);
    }
    return count;
}

PP_TEST(test_a_page_is_drawn_where_the_context_says)
{
    g_autoptr(PpProfile) profile = own_profile();
    g_autoptr(PpOptions) options = pp_options_new();
    double width = 0, height = 0, x = 0, y = 0;
    PpError *error = NULL;

    assert_true(pp_options_set(options, "figure", "coverage", NULL));
    assert_true(pp_options_set(options, "size", "ieee-column", NULL));
    assert_true(pp_options_set(options, "transparent", NULL, NULL));

    g_autoptr(PpReport) report = pp_report_new(profile, options, NULL);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_A8, 500, 200);
    cairo_t *cairo = cairo_create(image);

    assert_int_equal(pp_report_page_count(report, NULL), 1);
    assert_true(pp_report_page_size(report, 0, &width, &height, NULL));
    assert_near(width, 251.06, 1e-9);
    cairo_translate(cairo, 100, 0);
    assert_true(pp_report_draw_page(report, 0, cairo, NULL));
    assert_refused(pp_report_draw_page(report, 1, cairo, &error), &error, "no page 1");
    cairo_surface_flush(image);
    assert_int_equal(count_painted(image, 0, 100) + count_painted(image, 352, 500), 0);
    assert_true(count_painted(image, 100, 352) > 500);
    assert_true((double)count_painted(image, 100, 352) < width * height / 2);

    cairo_user_to_device(cairo, &x, &y);
    assert_near(x, 100, 0);
    assert_true(cairo_in_clip(cairo, 390, 190));
    cairo_destroy(cairo);
    cairo_surface_destroy(image);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_file_and_its_bytes_read_alike),
        cmocka_unit_test(test_own_numbers_are_shares_of_the_wall_time),
        cmocka_unit_test(test_own_numbers_without_a_wall_time_add_up_to_it),
        cmocka_unit_test(test_own_paths_are_removed_unless_asked_for),
        cmocka_unit_test(test_bad_own_numbers_are_refused_and_change_nothing),
        cmocka_unit_test(test_own_rows_come_in_order_and_within_limits),
        cmocka_unit_test(test_a_failed_read_has_a_place_and_changes_nothing),
        cmocka_unit_test(test_bad_options_are_explained),
        cmocka_unit_test(test_each_report_of_a_profile_has_its_own_names),
        cmocka_unit_test(test_a_failed_report_changes_nothing),
        cmocka_unit_test(test_the_verdict_follows_the_threshold),
        cmocka_unit_test(test_a_file_holds_the_bytes_of_memory),
        cmocka_unit_test(test_a_page_is_drawn_where_the_context_says),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
