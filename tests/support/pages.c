#include "support/pages.h"

/* Room for rounding, and for the side bearings of glyphs. */
static const double slack = 0.3;

LaidOut
laid_out(const char *input, const char *options)
{
    PpOptions *chosen = pp_options_new();
    g_auto(GStrv) words = g_strsplit(options, " ", -1);
    LaidOut made = { .profile = pp_profile_new() };
    PpError *error = NULL;

    for (char **word = words; *word != NULL; word++) {
        g_auto(GStrv) pair = g_strsplit(*word, "=", 2);

        assert_true(pp_options_set(chosen, pair[0], pair[1], NULL));
    }
    if (!pp_profile_read_memory(made.profile, "made.txt", input, strlen(input), chosen, &error)) {
        fail_msg("%s", pp_error_message(error));
    }
    made.report = pp_report_new(made.profile, chosen, &error);
    if (made.report == NULL || pp_report_page_count(made.report, &error) == 0) {
        assert_contains(pp_error_message(error), "needs");
        g_clear_pointer(&made.report, pp_report_free);
    }
    pp_error_free(error);
    pp_options_free(chosen);
    return made;
}

void
laid_out_clear(LaidOut *made)
{
    pp_report_free(made->report);
    pp_profile_free(made->profile);
}

char *
scene_texts(const PpScene *scene)
{
    GString *texts = g_string_new("\n");

    for (guint i = 0; i < scene->marks->len; i++) {
        if (pp_scene_mark(scene, i)->kind == PP_MARK_TEXT) {
            g_string_append_printf(texts, "%s\n", pp_scene_mark(scene, i)->text);
        }
    }
    return g_string_free(texts, FALSE);
}

static gboolean
overlap(PpBox a, PpBox b)
{
    return MIN(a.x + a.width, b.x + b.width) - MAX(a.x, b.x) > slack &&
           MIN(a.y + a.height, b.y + b.height) - MAX(a.y, b.y) > slack;
}

static gboolean
is_inside(PpBox box, const PpScene *scene)
{
    return box.x >= -slack && box.y >= -slack && box.x + box.width <= scene->width + slack &&
           box.y + box.height <= scene->height + slack;
}

static PpInk
ink_behind(const PpScene *scene, double x, double y)
{
    for (guint i = scene->marks->len; i-- > 0;) {
        const PpMark *mark = pp_scene_mark(scene, i);

        if (mark->kind == PP_MARK_RECTANGLE && mark->weight == 0 && mark->x < x &&
            x < mark->x + mark->width && mark->y < y && y < mark->y + mark->height) {
            return mark->ink;
        }
    }
    return PP_INK_PAPER;
}

static gboolean
is_legible(const PpScene *scene, const PpMark *text, PpTheme *const *themes)
{
    PpBox box = pp_mark_bounds(text);
    const double xs[] = { box.x + slack, box.x + box.width / 2, box.x + box.width - slack };

    for (gsize i = 0; i < G_N_ELEMENTS(xs); i++) {
        PpInk behind = ink_behind(scene, xs[i], box.y + box.height / 2);

        for (PpTheme *const *theme = themes; *theme != NULL; theme++) {
            if (pp_color_contrast((*theme)->colors[text->ink], (*theme)->colors[behind]) < 4.5) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

static char *
text_flaw(const PpScene *scene, guint index, double least_size, PpTheme *const *themes)
{
    const PpMark *mark = pp_scene_mark(scene, index);
    g_auto(GStrv) words = g_strsplit_set(mark->text, " %-", -1);

    if (mark->weight < least_size - 0.001) {
        return g_strdup_printf("\"%s\" is %g pt", mark->text, mark->weight);
    }
    if (g_strv_contains((const char *const *)words, "nan") ||
        g_strv_contains((const char *const *)words, "inf") ||
        strstr(mark->text, "(null)") != NULL) {
        return g_strdup_printf("\"%s\" is no number", mark->text);
    }
    if (!is_legible(scene, mark, themes)) {
        return g_strdup_printf("\"%s\" lacks contrast", mark->text);
    }
    for (guint i = 0; i < index; i++) {
        const PpMark *other = pp_scene_mark(scene, i);

        if (other->kind == PP_MARK_TEXT && overlap(pp_mark_bounds(mark), pp_mark_bounds(other))) {
            return g_strdup_printf("\"%s\" overlaps \"%s\"", mark->text, other->text);
        }
    }
    return NULL;
}

char *
scene_flaw(const PpScene *scene, double least_size)
{
    g_autoptr(PpTheme) light = pp_theme_load("light", NULL);
    g_autoptr(PpTheme) dark = pp_theme_load("dark", NULL);
    g_autoptr(PpTheme) print = pp_theme_load("print", NULL);
    PpTheme *const themes[] = { light, dark, print, NULL };
    char *flaw = NULL;

    for (guint i = 0; flaw == NULL && i < scene->marks->len; i++) {
        const PpMark *mark = pp_scene_mark(scene, i);
        gboolean is_text = mark->kind == PP_MARK_TEXT;

        if (!is_inside(pp_mark_bounds(mark), scene)) {
            flaw = g_strdup_printf("\"%s\" at %g, %g leaves the page",
                                   is_text ? mark->text : "a shape", mark->x, mark->y);
        } else if (is_text) {
            flaw = text_flaw(scene, i, least_size, themes);
        }
    }
    return flaw;
}
