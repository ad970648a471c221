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

static gboolean
is_finer_than_hundredths(double time)
{
    return fabs(remainder(time, 0.01)) > 1e-9;
}

static gboolean
lists_fine_times(const PpSheet *sheet, guint rows)
{
    enum {
        TELLING_ROWS = 32
    };

    for (guint i = 0; i < MIN(rows, TELLING_ROWS); i++) {
        if (is_finer_than_hundredths(pp_sheet_number(sheet, PP_METRIC_INCLUSIVE_TIME, i)) ||
            is_finer_than_hundredths(pp_sheet_number(sheet, PP_METRIC_EXCLUSIVE_TIME, i))) {
            return TRUE;
        }
    }
    return FALSE;
}

/* No digit is printed that the input does not have. */
static gboolean
has_fine_times(const PpRun *run)
{
    /* ONE View's totals may have more decimals than its rows. */
    if (pp_run_is_from_one_view(run) && run->resolution > 0) {
        return FALSE;
    }
    return is_finer_than_hundredths(run->profiled_time) ||
           lists_fine_times(&run->function_values, run->functions->len) ||
           lists_fine_times(&run->loop_values, run->loops->len);
}

/* The decimals that show so many digits of the time, or 0 if the usual two serve. */
static int
fine_decimals(const PpRun *run, double time, int digits)
{
    int decimals =
        isfinite(time) && fabs(time) > 1e-9 ? digits - 1 - (int)floor(log10(fabs(time))) : 0;

    return decimals > 2 && has_fine_times(run) ? MIN(decimals, 9) : 0;
}

int
pp_time_decimals(const PpRun *run, double total)
{
    int decimals = fine_decimals(run, total, 4);

    return MAX(decimals, 2);
}

const char *
pp_say_time(PpArena *arena, const PpRun *run, double time)
{
    if (isnan(time)) {
        return PP_DASH;
    }
    if (run->unit != NULL) {
        return pp_arena_printf(arena, "%s%s%s", pp_say_large_number(arena, time),
                               fabs(time) >= 1e6 ? " " : PP_NBSP, run->unit);
    }

    int decimals = fine_decimals(run, time, 3);
    PpNumeral seconds = decimals > 0 ? pp_fixed(time, decimals) : pp_amount(time);

    return pp_arena_printf(arena, "%s" PP_NBSP "s", seconds.text);
}

const char *
pp_say_list(PpArena *arena, const char *const *items, guint count, guint most)
{
    g_autoptr(GString) list = g_string_new(NULL);
    guint shown = MIN(count, most);

    for (guint i = 0; i < shown; i++) {
        if (i > 0) {
            g_string_append(list, i + 1 == count ? " and " : ", ");
        }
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

const char *
pp_say_base(PpArena *arena, const PpBreakdown *breakdown)
{
    return breakdown->team_threads > 1 && breakdown->run->unit == NULL &&
                   !breakdown->profiled_time_is_sum
               ? "all thread time"
               : pp_say_whole(arena, breakdown);
}

const char *
pp_say_label(PpArena *arena, const PpGroup *group)
{
    return pp_arena_printf(arena, PP_CODE("%s") "%s", group->label,
                           group->name_is_doubtful ? PP_DOUBT_MARK : "");
}

const char *
pp_say_others(PpArena *arena, guint count, const char *noun)
{
    return pp_arena_printf(arena, "%s other %s%s", pp_fixed(count, 0).text, noun,
                           count == 1 ? "" : "s");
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
