#include "read/perf_events.h"

#include <string.h>

#include "base/arena.h"
#include "base/number.h"

#define MAX_EVENTS_NAMED 3

typedef struct {
    PpLine start;
    const char *event; /* as written: "cpu_core/cycles/u"; of a group, its first */
    const char *kind;  /* "cycles" */
    gboolean is_group, is_user_only;
    double samples; /* NAN if abbreviated */
    double total;
} Section;

/* What follows "# KEY:" on the line, or NULL. The caller frees it. */
static char *
comment_value(const PpLine *line, const char *key)
{
    const char *text = line->text + strspn(line->text, " \t");

    if (*text != '#') {
        return NULL;
    }
    text += 1 + strspn(text + 1, " \t");
    if (!pp_starts_with(text, key)) {
        return NULL;
    }
    text += strlen(key);
    text += strspn(text, " \t");
    return *text == ':'
               ? g_strstrip(g_strndup(text + 1, (gsize)(line->text + line->length - text - 1)))
               : NULL;
}

gboolean
pp_perf_opens_section(const PpLine *line)
{
    g_autofree char *value = comment_value(line, "Samples");

    return value != NULL && strstr(value, "of event") != NULL;
}

/* Events read "cycles:u", "cpu-clock/freq=999/" or "cpu_core/cycles/P". */
static void
read_event(PpArena *arena, Section *section)
{
    const char *event = section->event;
    const char *slash = strchr(event, '/');
    const char *kind =
        slash != NULL && g_str_has_prefix(event, "cpu") && event[3] != '-' ? slash + 1 : event;
    const char *modifiers = slash != NULL ? strrchr(event, '/') : strrchr(event, ':');
    gboolean has_modifiers =
        modifiers != NULL && modifiers[1 + strspn(modifiers + 1, ":ukhIGHpPSDWeb")] == '\0';
    gsize length = strcspn(kind, slash != NULL ? "/:," : "");

    if (slash == NULL && has_modifiers) {
        length = (gsize)(modifiers - kind);
    }
    section->kind = g_str_has_prefix(kind, "cpu-cycles")
                        ? "cycles"
                        : pp_arena_copy(arena, kind, (gssize)length);
    section->is_user_only =
        has_modifiers && strchr(modifiers, 'u') != NULL && strchr(modifiers, 'k') == NULL;
}

static Section
read_section(PpArena *arena, const PpLine *line)
{
    g_autofree char *value = comment_value(line, "Samples");
    Section section = {
        .start = *line, .samples = NAN, .total = NAN, .is_group = strstr(value, "of events") != NULL
    };
    const char *event = strpbrk(value, "'{");
    const char *brace = strchr(value, '{');

    event = brace != NULL ? brace + 1 : event != NULL ? event + 1 : "";
    event += strspn(event, " ");

    gsize length = strcspn(event, "' ");

    section.event = pp_arena_copy(
        arena, event, (gssize)(length > 0 && event[length - 1] == ',' ? length - 1 : length));
    pp_tally_parse(value, strcspn(value, " "), &section.samples);
    read_event(arena, &section);
    return section;
}

static gboolean
counts_nanoseconds(const Section *section)
{
    return g_str_equal(section->kind, "cpu-clock") || g_str_equal(section->kind, "task-clock");
}

static gboolean
measures_time(const Section *section)
{
    return counts_nanoseconds(section) || g_str_equal(section->kind, "cycles");
}

/* A hybrid processor has a section per kind of core, and the first may hold almost nothing. */
static gboolean
is_better(const Section *section, const Section *best)
{
    if (section->samples == 0 || best->samples == 0) {
        return section->samples != 0;
    }
    return g_str_equal(section->kind, best->kind) ? section->total > best->total
                                                  : measures_time(section) && !measures_time(best);
}

/* From "Mon Jan  6 12:00:00 2025". */
static const char *
read_date(PpProfile *profile, const char *text)
{
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";

    for (gsize month = 0; month < 12 && strlen(text) == 24; month++) {
        if (strncmp(text + 4, months + 3 * month, 3) == 0) {
            g_autofree char *date =
                g_strdup_printf("%.4s-%02zu-%c%c %.8s", text + 20, month + 1,
                                text[8] == ' ' ? '0' : text[8], text[9], text + 11);

            return g_str_is_ascii(date) ? pp_profile_intern(profile, date) : NULL;
        }
    }
    return NULL;
}

/* The host's name and the command line, which --header prints too, stay out. */
static void
read_facts(const PpTally *tally, const PpLine *line)
{
    const char **facts = tally->run->facts;
    g_autofree char *date = comment_value(line, "captured on");
    g_autofree char *machine = comment_value(line, "cpudesc");
    g_autofree char *architecture = comment_value(line, "arch");
    g_autofree char *version = comment_value(line, "perf version");
    g_autofree char *lost = comment_value(line, "Total Lost Samples");
    double count = 0;

    if (date != NULL) {
        facts[PP_FACT_DATE] = read_date(tally->profile, date);
    } else if (machine != NULL) {
        facts[PP_FACT_MACHINE] = pp_profile_intern(tally->profile, machine);
    } else if (architecture != NULL) {
        facts[PP_FACT_ARCHITECTURE] = pp_profile_intern(tally->profile, architecture);
    } else if (version != NULL) {
        g_autofree char *profiler = g_strconcat("perf ", version, NULL);

        facts[PP_FACT_PROFILER] = pp_profile_intern(tally->profile, g_strchomp(profiler));
    } else if (lost != NULL && pp_tally_parse(lost, strlen(lost), &count) && count >= 1 &&
               tally->input->notes->len == 0) {
        pp_tally_note(tally, "perf lost %s while recording.",
                      pp_count((gsize)MIN(count, 1e15), "sample").text);
    }
}

static void
set_unit(const PpTally *tally, const Section *section)
{
    PpRun *run = tally->run;
    g_autofree char *clock = g_strconcat("perf ", section->kind, NULL);
    g_autofree char *noun = g_strdelimit(g_strdup(section->kind), "-", ' ');
    gboolean is_plural =
        g_str_has_suffix(noun, "s") && strpbrk(noun, ".:_=") == NULL && strlen(noun) < 24;
    double total = section->is_group || section->total == 0 ? NAN : section->total;

    run->clock = pp_profile_intern(tally->profile, clock);
    run->unit = counts_nanoseconds(section)
                    ? NULL
                    : pp_profile_intern(tally->profile, is_plural ? noun : "events");
    run->profiled_time = counts_nanoseconds(section) ? total / 1e9 : total;
    if (section->is_group) {
        pp_tally_note(tally,
                      "Only the first event of the group, %s, is shown, and only as shares: perf's "
                      "total mixes the group's events.",
                      section->event);
    } else if (counts_nanoseconds(section)) {
        pp_tally_note(
            tally,
            "perf's %s is processor time, summed over all threads; time spent asleep is not in it.",
            section->kind);
    }
    if (!measures_time(section)) {
        pp_tally_note(tally, "The shares are of the event %s, not of time.", section->event);
    }
    if (section->is_user_only) {
        pp_tally_note(tally, "perf sampled user code only, so the kernel's part is not counted.");
    }
    if (section->samples >= 1 && section->samples < 1000 && !section->is_group) {
        pp_tally_note(tally, "The profile rests on %s, so small shares are rough.",
                      pp_count((gsize)section->samples, "sample").text);
    }
}

static void
note_other_sections(const PpTally *tally, const GArray *sections, const Section *shown)
{
    g_autoptr(GString) events = g_string_new(NULL);
    guint count = 0;

    for (guint i = 0; i < sections->len; i++) {
        const Section *section = &g_array_index(sections, Section, i);

        if (section != shown && section->samples != 0 && ++count <= MAX_EVENTS_NAMED) {
            g_string_append_printf(events, "%s%s", count > 1 ? ", " : "", section->event);
        }
    }
    if (count > 0) {
        pp_tally_note(tally, "Only the event %s is shown; %s (%s%s) %s left out.", shown->event,
                      pp_count(count, "other section").text, events->str,
                      count > MAX_EVENTS_NAMED ? ", …" : "", count == 1 ? "is" : "are");
    }
}

PpLine
pp_perf_choose_section(const PpSource *source, const PpTally *tally)
{
    g_autoptr(PpArena) arena = pp_arena_new();
    g_autoptr(GArray) sections = g_array_new(FALSE, FALSE, sizeof(Section));

    tally->run->facts[PP_FACT_PROFILER] = pp_profile_intern(tally->profile, "perf");
    for (PpLine line = pp_source_lines(source); pp_line_next(&line);) {
        g_autofree char *total = comment_value(&line, "Event count (approx.)");

        if (pp_perf_opens_section(&line)) {
            Section section = read_section(arena, &line);

            g_array_append_val(sections, section);
        } else if (sections->len == 0) {
            read_facts(tally, &line);
        } else if (total != NULL) {
            pp_tally_parse(total, strlen(total),
                           &g_array_index(sections, Section, sections->len - 1).total);
        }
    }
    if (sections->len == 0) {
        tally->run->unit = pp_profile_intern(tally->profile, "events");
        pp_tally_note(tally, "The lines that name perf's event and its total are missing, so only "
                             "shares are known.");
        return pp_source_lines(source);
    }
    const Section *best = &g_array_index(sections, Section, 0);

    for (guint i = 1; i < sections->len; i++) {
        const Section *section = &g_array_index(sections, Section, i);

        best = is_better(section, best) ? section : best;
    }
    note_other_sections(tally, sections, best);
    set_unit(tally, best);
    return best->start;
}
