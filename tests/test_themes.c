/* The built-in palettes, and users' theme files. */
#include <glib/gstdio.h>

#include "scene/theme.h"
#include "support/testing.h"

typedef struct {
    double rows[3][3];
} Matrix;

typedef struct {
    double parts[3];
} Triple;

/* On linear RGB: normal sight, then protanopia, deuteranopia and tritanopia as modelled by Machado,
 * Oliveira and Fernandes (2009). */
static const Matrix sights[] = {
    { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } },
    { { { 0.152, 1.053, -0.205 }, { 0.115, 0.786, 0.099 }, { -0.004, -0.048, 1.052 } } },
    { { { 0.367, 0.861, -0.228 }, { 0.280, 0.673, 0.047 }, { -0.012, 0.043, 0.969 } } },
    { { { 1.256, -0.077, -0.179 }, { -0.078, 0.931, 0.148 }, { 0.005, 0.691, 0.304 } } },
};
/* To XYZ, as shares of white. */
static const Matrix to_xyz = {
    { { 0.434, 0.376, 0.190 }, { 0.213, 0.715, 0.072 }, { 0.018, 0.109, 0.873 } }
};
static const char *const builtins[] = { "light", "dark", "print" };

static Triple
apply(const Matrix *matrix, Triple in)
{
    Triple out;

    for (int i = 0; i < 3; i++) {
        const double *row = matrix->rows[i];

        out.parts[i] =
            fmin(fmax(row[0] * in.parts[0] + row[1] * in.parts[1] + row[2] * in.parts[2], 0), 1);
    }
    return out;
}

static Triple
lab_of(guint32 color, const Matrix *sight)
{
    Triple linear;

    for (int i = 0; i < 3; i++) {
        linear.parts[i] = pow((color >> (16 - 8 * i) & 0xff) / 255.0, 2.2);
    }
    Triple xyz = apply(&to_xyz, apply(sight, linear));
    double f[3];

    for (int i = 0; i < 3; i++) {
        f[i] = xyz.parts[i] > 0.008856 ? cbrt(xyz.parts[i]) : 7.787 * xyz.parts[i] + 16.0 / 116;
    }
    return (Triple){ { 116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2]) } };
}

/* A CIELAB distance of about 2 is just noticeable; 10 is plain at a glance. */
static void
assert_told_apart(const char *name, const PpInk *inks, gsize count)
{
    g_autoptr(PpTheme) theme = pp_theme_load(name, NULL);

    for (gsize sight = 0; sight < G_N_ELEMENTS(sights); sight++) {
        for (gsize pair = 0; pair < count * count; pair++) {
            guint32 first = theme->colors[inks[pair / count]];
            guint32 second = theme->colors[inks[pair % count]];
            Triple a = lab_of(first, &sights[sight]);
            Triple b = lab_of(second, &sights[sight]);
            double distance = hypot(a.parts[0] - b.parts[0],
                                    hypot(a.parts[1] - b.parts[1], a.parts[2] - b.parts[2]));

            if (pair / count != pair % count && distance < 10) {
                fail_msg("%s, sight %zu: #%06x and #%06x are %.1f apart", name, sight, first,
                         second, distance);
            }
        }
    }
}

PP_TEST(test_colours_that_meet_differ_for_colour_blind_readers)
{
    static const PpInk bars[] = { PP_INK_ACCENT, PP_INK_PRIMARY, PP_INK_NEUTRAL, PP_INK_PAPER };
    static const PpInk blues[] = { PP_INK_PRIMARY_DEEP, PP_INK_PRIMARY, PP_INK_PRIMARY_PALE,
                                   PP_INK_ACCENT };
    static const PpInk heat[] = { PP_INK_HEAT, PP_INK_HEAT + 6, PP_INK_HEAT + 12,
                                  PP_INK_HEAT + 24 };
    static const PpInk series[] = { PP_INK_SERIES,     PP_INK_SERIES + 1, PP_INK_SERIES + 2,
                                    PP_INK_SERIES + 3, PP_INK_SERIES + 4, PP_INK_SERIES + 5 };

    for (gsize i = 0; i < G_N_ELEMENTS(builtins); i++) {
        assert_told_apart(builtins[i], bars, G_N_ELEMENTS(bars));
        assert_told_apart(builtins[i], blues, G_N_ELEMENTS(blues));
        assert_told_apart(builtins[i], heat, G_N_ELEMENTS(heat));
        assert_told_apart(builtins[i], series, G_N_ELEMENTS(series));
    }
}

PP_TEST(test_text_on_any_fill_has_contrast)
{
    assert_near(pp_color_contrast(0x000000, 0xffffff), 21, 1e-9);
    assert_near(pp_color_contrast(0xffffff, 0x767676), 4.54, 0.005);
    for (gsize i = 0; i < G_N_ELEMENTS(builtins); i++) {
        g_autoptr(PpTheme) theme = pp_theme_load(builtins[i], NULL);

        for (PpInk fill = 0; fill < PP_INK_ON; fill++) {
            assert_true(pp_color_contrast(theme->colors[fill], theme->colors[pp_ink_on(fill)]) >=
                        4.5);
        }
    }
}

PP_TEST(test_print_is_grey_and_its_heat_never_repeats_a_grey)
{
    g_autoptr(PpTheme) theme = pp_theme_load("print", NULL);

    for (PpInk ink = 0; ink < PP_INK_COUNT; ink++) {
        assert_int_equal(theme->colors[ink], (theme->colors[ink] & 0xff) * 0x010101);
    }
    for (guint step = 1; step < PP_HEAT_STEPS; step++) {
        assert_true(theme->colors[PP_INK_HEAT + step] > theme->colors[PP_INK_HEAT + step - 1]);
    }
}

static PpTheme *
load_text(const char *xml, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "lab.xml", NULL);

    assert_true(g_file_set_contents(path, xml, -1, NULL));

    PpTheme *theme = pp_theme_load(path, error);

    g_remove(path);
    g_rmdir(folder);
    return theme;
}

PP_TEST(test_a_theme_changes_only_what_it_names)
{
    g_autoptr(PpTheme) dark = pp_theme_load("dark", NULL);
    g_autoptr(PpTheme) mine = load_text("<theme version='1' base='dark'><color name='primary' "
                                        "value='#FFEE00'/><sizes for='page' body='9.5'/></theme>",
                                        NULL);

    assert_int_equal(mine->colors[PP_INK_PRIMARY], 0xffee00);
    assert_int_equal(mine->colors[pp_ink_on(PP_INK_PRIMARY)], dark->colors[PP_INK_PAPER]);
    assert_int_equal(mine->colors[PP_INK_ACCENT], dark->colors[PP_INK_ACCENT]);
    assert_near(mine->scales[PP_SCALE_PAGE].body, 9.5, 0);
    assert_near(mine->scales[PP_SCALE_PAGE].small, dark->scales[PP_SCALE_PAGE].small, 0);
}

PP_TEST(test_a_mistake_gets_its_line_and_the_nearest_name)
{
    static const char *const cases[][2] = {
        { "<color name='acent' value='#000000'/>", "did you mean \"accent\"" },
        { "<colour name='accent' value='#000000'/>", "did you mean \"color\"" },
        { "<color name='accent' value='red'/>", "is not a colour" },
        { "<sizes for='page' body='1'/>", "from 4 to 96" },
        { "<font for='text' file='lab.xml'/>", "is not a font" },
        { "<logo file='lab.xml'/>", "is not a PNG" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *xml = g_strdup_printf("<theme version='1'>\n%s</theme>", cases[i][0]);
        g_autoptr(GError) error = NULL;

        assert_null(load_text(xml, &error));
        assert_contains(error->message, "lab.xml:2: ");
        assert_contains(error->message, cases[i][1]);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_colours_that_meet_differ_for_colour_blind_readers),
        cmocka_unit_test(test_text_on_any_fill_has_contrast),
        cmocka_unit_test(test_print_is_grey_and_its_heat_never_repeats_a_grey),
        cmocka_unit_test(test_a_theme_changes_only_what_it_names),
        cmocka_unit_test(test_a_mistake_gets_its_line_and_the_nearest_name),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
