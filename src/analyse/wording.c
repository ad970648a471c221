#include "analyse/wording.h"

#include <string.h>

#include "analyse/labels.h"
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
pp_say_run(PpArena *arena, const PpRun *run)
{
    PpWorkers workers = pp_label_workers(run->label);

    return workers.count == 0 ? pp_say_name(arena, run->label)
                              : pp_arena_printf(arena, "the %s-%s run",
                                                pp_fixed(workers.count, 0).text, workers.noun);
}

const char *
pp_unit_symbol(const PpRun *run)
{
    return run->unit != NULL ? run->unit : "s";
}

const char *
pp_say_large_number(PpArena *arena, double number)
{
    if (fabs(number) < 1e6) {
        return pp_arena_copy(
            arena, (number == round(number) ? pp_fixed(number, 0) : pp_amount(number)).text, -1);
    }
    gboolean is_billions = fabs(number) >= 1e9;

    return pp_arena_printf(arena, "%s" PP_NBSP "%s",
                           pp_amount(number / (is_billions ? 1e9 : 1e6)).text,
                           is_billions ? "billion" : "million");
}

const char *
pp_say_time(PpArena *arena, const PpRun *run, double time)
{
    if (isnan(time)) {
        return PP_DASH;
    }
    if (run->unit == NULL) {
        return pp_arena_printf(arena, "%s" PP_NBSP "s", pp_amount(time).text);
    }
    return pp_arena_printf(arena, "%s%s%s", pp_say_large_number(arena, time),
                           fabs(time) >= 1e6 ? " " : PP_NBSP, run->unit);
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

const char *
pp_say_module(PpArena *arena, const char *module)
{
    const char *version = strstr(module, ".so.");

    return pp_say_name(arena, version != NULL ? pp_arena_copy(arena, module, version + 3 - module)
                                              : module);
}

const char *
pp_say_group(PpArena *arena, const PpGroup *group)
{
    if (pp_group_name_is_trusted(group)) {
        return pp_arena_printf(arena, PP_CODE("%s"), group->label);
    }
    if (*group->module == '\0') {
        return "unnamed code";
    }
    return pp_arena_printf(arena, group->name_is_doubtful ? "a part of %s" : "unnamed code in %s",
                           pp_say_module(arena, group->module));
}

const char *
pp_say_whole(PpArena *arena, const PpBreakdown *breakdown)
{
    const PpRun *run = breakdown->run;

    if (run->unit != NULL) {
        return pp_arena_printf(arena, "the %s", run->unit);
    }
    if (pp_breakdown_is_all_loops(breakdown)) {
        return "the time in loops";
    }
    return pp_breakdown_is_partly_sampled(breakdown) ? "the profiled time" : "the time";
}

PpNumeral
pp_say_number(guint number)
{
    static const PpNumeral words[] = {
        { "no" },    { "one" },   { "two" },  { "three" }, { "four" },   { "five" },   { "six" },
        { "seven" }, { "eight" }, { "nine" }, { "ten" },   { "eleven" }, { "twelve" },
    };

    return number < G_N_ELEMENTS(words) ? words[number] : pp_fixed(number, 0);
}

const char *
pp_say_capitalized(PpArena *arena, const char *text)
{
    return g_ascii_islower(*text) ? pp_arena_printf(arena, "%c%s", g_ascii_toupper(*text), text + 1)
                                  : text;
}
