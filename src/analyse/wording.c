#include "analyse/wording.h"

#include "analyse/names.h"

const char *
pp_say_lines(PpArena *arena, PpLines lines)
{
    if (lines.file == NULL || lines.first_line == 0) {
        return lines.file;
    }
    if (lines.last_line <= lines.first_line) {
        return pp_arena_printf(arena, "%s:%u", lines.file, lines.first_line);
    }
    return pp_arena_printf(arena, "%s:%u–%u", lines.file, lines.first_line, lines.last_line);
}

const char *
pp_say_name(PpArena *arena, const char *name)
{
    g_autofree char *shortened = pp_text_shorten(name, PP_LABEL_LENGTH);

    return pp_arena_printf(arena, PP_CODE("%s"), shortened);
}

const char *
pp_unit_symbol(const PpRun *run)
{
    return run->unit != NULL ? run->unit : "s";
}

const char *
pp_say_time(PpArena *arena, const PpRun *run, double time)
{
    if (isnan(time)) {
        return PP_DASH;
    }
    if (run->unit != NULL && fabs(time) >= 1e6) {
        gboolean is_billions = fabs(time) >= 1e9;

        return pp_arena_printf(arena, "%s" PP_NBSP "%s %s",
                               pp_amount(time / (is_billions ? 1e9 : 1e6)).text,
                               is_billions ? "billion" : "million", run->unit);
    }
    PpNumeral amount =
        run->unit != NULL && time == round(time) ? pp_fixed(time, 0) : pp_amount(time);

    return pp_arena_printf(arena, "%s" PP_NBSP "%s", amount.text, pp_unit_symbol(run));
}

const char *
pp_say_list(PpArena *arena, const char *const *items, guint count, guint most)
{
    g_autoptr(GString) list = g_string_new(NULL);
    guint shown = MIN(count, most);

    for (guint i = 0; i < shown; i++) {
        g_string_append(list, i == 0 ? "" : i + 1 == count ? " and " : ", ");
        g_string_append(list, items[i]);
    }
    if (shown < count) {
        g_string_append_printf(list, " and %s more", pp_fixed(count - shown, 0).text);
    }
    return pp_arena_copy(arena, list->str, -1);
}
