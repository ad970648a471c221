/* Numbers, lengths and rich text. */
#include "base/length.h"
#include "base/number.h"
#include "base/rich.h"
#include "support/testing.h"

PP_TEST(test_numbers_print_for_people)
{
    assert_string_equal(pp_fixed(-1362.468, 2).text, "−1,362.47");
    assert_string_equal(pp_fixed(-0.001, 2).text, "0.00");
    assert_string_equal(pp_fixed(NAN, 2).text, PP_DASH);
    assert_string_equal(pp_compact(1362.50, 2).text, "1362.5");
    assert_string_equal(pp_rough_percent(99.6).text, "99.6%");
    assert_string_equal(pp_speedup(12.34).text, "12.3×");
    assert_string_equal(pp_count(1145, "loop").text, "1,145 loops");
}

PP_TEST(test_numbers_parse_as_the_c_library_does_and_read_back)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);

    for (int i = 0; i < 20000; i++) {
        double value =
            g_rand_double_range(chance, -1, 1) * pow(10, g_rand_int_range(chance, -9, 16));
        g_autofree char *text = g_strdup_printf("%.*f", i % 12, value);
        PpNumeral exact = pp_exact(value);
        double parsed;

        assert_true(pp_number_parse(text, strlen(text), &parsed));
        assert_near(parsed, g_ascii_strtod(text, NULL), 0);
        assert_true(pp_number_parse(exact.text, strlen(exact.text), &parsed));
        assert_near(parsed, value, 0);
    }
}

PP_TEST(test_lengths_have_units)
{
    double points;

    assert_true(pp_length_parse("25.4mm", &points));
    assert_near(points, 72, 1e-9);
    assert_true(pp_length_parse("3.5in", &points));
    assert_near(points, 252, 1e-9);
    assert_false(pp_length_parse("wide", &points));
}

PP_TEST(test_outside_text_cannot_switch_a_style)
{
    g_autofree char *clean = pp_text_clean("a\x01z\tb\xff");

    assert_string_equal(clean, "a\\x01z b\\xff");
    assert_true(pp_text_is_clean(clean));
}

PP_TEST(test_styles_nest)
{
    PpSpan span = { .rest = "a" PP_STRONG("b" PP_CODE("z")) };
    const PpStyle styles[] = { PP_STYLE_PLAIN, PP_STYLE_STRONG, PP_STYLE_STRONG_CODE };

    for (gsize i = 0; i < G_N_ELEMENTS(styles); i++) {
        assert_true(pp_span_next(&span));
        assert_int_equal(span.style, styles[i]);
    }
    assert_false(pp_span_next(&span));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_numbers_print_for_people),
        cmocka_unit_test(test_numbers_parse_as_the_c_library_does_and_read_back),
        cmocka_unit_test(test_lengths_have_units),
        cmocka_unit_test(test_outside_text_cannot_switch_a_style),
        cmocka_unit_test(test_styles_nest),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
