/* libFuzzer's entry point. PERFPLATE_PARSER names what the bytes are: a reader's input, a folder,
 * a template or a theme. Whatever is accepted goes on to an output. tests/fuzz/run starts this in a
 * scratch folder that holds profile-0 to profile-2. */
#include <glib/gstdio.h>
#include <perfplate/perfplate.h>
#include <stdint.h>

#include "read/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* Drawing costs a hundred times as much as parsing, so one input in so many is drawn. */
#define INPUTS_PER_DRAWING 12U

static const char *const formats[] = {
    "pdf", "html", "svg", "png", "md", "tex", "csv", "txt", "json",
};

/* Choices come from a hash of the input, so that a fault's file is also the file to give to the
 * program. */
static guint
choose(guint *dice, guint count)
{
    guint choice = *dice % count;

    *dice /= count;
    return choice;
}

static guint
dice_of(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);

    /* GLib's hash is poorly mixed in its low bits. */
    return (guint)(g_bytes_hash(bytes) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> 32);
}

static void
choose_layout(PpOptions *options, guint *dice)
{
    static const char *const templates[] = { "report", "ticket", "slides", "full" };
    static const char *const sizes[] = { "acm-column", "180mm", "slide" };
    const char *figure = pp_figure_kind_name(choose(dice, 16));

    if (figure == NULL) {
        pp_options_set(options, "template", templates[choose(dice, G_N_ELEMENTS(templates))], NULL);
        return;
    }
    pp_options_set(options, "figure", figure, NULL);
    pp_options_set(options, "size", sizes[choose(dice, G_N_ELEMENTS(sizes))], NULL);
    if (choose(dice, 3) == 0) {
        pp_options_set(options, "of", "loops", NULL);
    }
}

static void
render(PpProfile *profile, PpOptions *options, const char *format)
{
    size_t size;

    pp_options_set(options, "dpi", "18", NULL);

    PpReport *report = pp_report_new(profile, options, NULL);

    if (report != NULL) {
        free(pp_report_render(report, format, &size, NULL));
    }
    pp_report_free(report);
}

static gboolean
is_for_reader(const char *reader_name, const uint8_t *data, size_t size)
{
    g_autoptr(PpSource) source = pp_source_from_memory("input", data, size, NULL, NULL);
    const PpReader *reader = source != NULL ? pp_reader_find(source) : NULL;

    return reader != NULL && g_str_equal(reader->name, reader_name);
}

/* Writes each file of a text such as `tail -v -n +1 FILE...` prints, and returns their paths. */
static GPtrArray *
unpack(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(GStrv) files = g_strsplit(text, "==> ", 32);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    for (char **file = files; *file != NULL; file++) {
        char *end = strstr(*file, " <==\n");

        if (end != NULL && g_strstr_len(*file, end - *file, "..") == NULL) {
            char *path = g_strdup_printf("folder/%.*s", (int)(end - *file), *file);

            g_file_set_contents_full(path, end + strlen(" <==\n"), -1, 0, 0600, NULL);
            g_ptr_array_add(paths, path);
        }
    }
    return paths;
}

static gboolean
read_input(PpProfile *profile, const char *parser, const uint8_t *data, size_t size)
{
    if (!g_str_has_prefix(parser, "oneview-")) {
        return is_for_reader(parser, data, size) &&
               pp_profile_read_memory(profile, "input", data, size, NULL, NULL);
    }
    g_autoptr(GPtrArray) paths = unpack(data, size);
    gboolean is_read = pp_profile_read(profile, "folder", NULL, NULL);

    for (guint i = 0; i < paths->len; i++) {
        g_unlink(paths->pdata[i]);
    }
    return is_read;
}

static void
try_input(PpProfile *profile, PpOptions *options, const char *parser, const uint8_t *data,
          size_t size)
{
    guint dice = dice_of(data, size);

    if (!read_input(profile, parser, data, size) || choose(&dice, INPUTS_PER_DRAWING) != 0) {
        return;
    }
    if (choose(&dice, 4) == 0) {
        pp_profile_read(profile, "profile-0", NULL, NULL);
    }
    if (choose(&dice, 4) == 0) {
        pp_options_set(options, "anonymize", NULL, NULL);
    }
    choose_layout(options, &dice);
    render(profile, options, formats[choose(&dice, G_N_ELEMENTS(formats))]);
}

/* `option` is "template" or "theme". */
static void
try_xml(PpProfile *profile, PpOptions *options, const char *option, const uint8_t *data,
        size_t size)
{
    static const char *const profiles[] = { "profile-0", "profile-1", "profile-2" };
    guint dice = dice_of(data, size);

    /* Without flags, GLib 2.74 leaves the end of a longer file in place. */
    g_unlink("input.xml");
    g_file_set_contents_full("input.xml", (const char *)data, (gssize)size, 0, 0600, NULL);
    pp_options_set(options, option, "input.xml", NULL);
    if (!pp_profile_read(profile, profiles[choose(&dice, G_N_ELEMENTS(profiles))], NULL, NULL)) {
        g_error("start this with tests/fuzz/run");
    }
    if (g_str_equal(option, "theme")) {
        choose_layout(options, &dice);
    }
    render(profile, options, formats[choose(&dice, G_N_ELEMENTS(formats) - 1)]);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *parser = g_getenv("PERFPLATE_PARSER");
    PpProfile *profile = pp_profile_new();
    PpOptions *options = pp_options_new();

    if (g_str_equal(parser, "template") || g_str_equal(parser, "theme")) {
        try_xml(profile, options, parser, data, size);
    } else {
        try_input(profile, options, parser, data, size);
    }
    pp_options_free(options);
    pp_profile_free(profile);
    return 0;
}

/* Most changes to XML or JSON break its syntax and get no further, so every other one stays
 * between two quotes. */
size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    size_t start = size > 0 ? seed / 2 % size : 0;
    size_t quotes = 0;
    size_t end = 0;

    for (; end < size && (end < start || data[end] != '"' || quotes % 2 == 0); end++) {
        quotes += data[end] == '"';
    }
    if (seed % 2 == 0 || end == size || size >= max_size) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    for (start = end; data[start - 1] != '"';) {
        start--;
    }
    size_t tail_size = size - end;
    g_autofree uint8_t *tail = g_memdup2(data + end, tail_size);

    end = start + LLVMFuzzerMutate(data + start, end - start, max_size - start - tail_size);
    memcpy(data + end, tail, tail_size);
    return end + tail_size;
}
