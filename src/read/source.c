#include "read/source.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "read/text_check.h"

/* Small enough to be checked while it is in the cache. */
#define CHUNK_BYTES ((gsize)256 << 10)

static gboolean
fail_too_large(const char *path, GError **error)
{
    return pp_fail_at(error, PP_ERROR_LIMIT, (PpPlace){ .file = path },
                      "larger than the limit of 2 GiB; export fewer rows");
}

static gboolean
fail_with_errno(const char *path, GError **error)
{
    return pp_fail_at(error, PP_ERROR_FILE, (PpPlace){ .file = path },
                      "cannot be read: %s; check the name and its permissions", g_strerror(errno));
}

/* Applies madvise() to the whole huge pages in a range. The advice is only a hint. */
static void
advise(const char *start, const char *end, int advice)
{
    const guintptr huge_page = (guintptr)2 << 20;
    guintptr first = ((guintptr)start + huge_page - 1) & ~(huge_page - 1);
    guintptr last = (guintptr)end & ~(huge_page - 1);

    if (first < last) {
        madvise((void *)first, last - first, advice);
    }
}

void
pp_source_discard(PpSource *source, const char *end)
{
    advise(source->text, end, MADV_DONTNEED);
}

gboolean
pp_fail_for_memory(const char *path, GError **error)
{
    return pp_fail_at(error, PP_ERROR_LIMIT, (PpPlace){ .file = path },
                      "does not fit in the memory that is allowed; raise \"ulimit -v\", or export "
                      "fewer rows");
}

static gboolean
make_room(PpSource *source, gsize *capacity, gsize file_size, GError **error)
{
    if (MAX(file_size, source->length) > PP_MAX_FILE_BYTES) {
        return fail_too_large(source->path, error);
    }
    *capacity = MIN(MAX(file_size, 2 * *capacity), PP_MAX_FILE_BYTES) + 1;

    char *grown = g_try_realloc(source->text, *capacity + 1);

    if (grown == NULL) {
        return pp_fail_for_memory(source->path, error);
    }
    source->text = grown;
    /* Faulting small pages in takes longer than reading the file. */
    advise(grown, grown + MIN(file_size, *capacity), MADV_HUGEPAGE);
    return TRUE;
}

/* Not g_file_get_contents(), which neither stops at a limit nor fails softly without memory. */
static gboolean
read_all(int descriptor, PpSource *source, GError **error)
{
    PpTextCheck check = { 0 };
    /* The first chunk comes alone, since it may show that the rest is not worth reading. */
    gsize capacity = CHUNK_BYTES;
    struct stat status;

    source->text = g_malloc(capacity + 1);

    if (fstat(descriptor, &status) != 0) {
        return fail_with_errno(source->path, error);
    }
    for (gssize got = 1; got > 0;) {
        if (source->length == capacity &&
            !make_room(source, &capacity, (gsize)status.st_size, error)) {
            return FALSE;
        }
        got = TEMP_FAILURE_RETRY(read(descriptor, source->text + source->length,
                                      MIN(capacity - source->length, CHUNK_BYTES)));
        if (got < 0) {
            return fail_with_errno(source->path, error);
        }
        source->length += (gsize)got;
        source->text[source->length] = '\0';
        if (!pp_check_more_text(&check, source, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean
pp_source_is_utf16(const PpSource *source)
{
    return pp_starts_with(source->text, "\xff\xfe") || pp_starts_with(source->text, "\xfe\xff");
}

/* A byte order mark declares the encoding. Without one it is UTF-8. */
static gboolean
decode(PpSource *source, GError **error)
{
    if (pp_starts_with(source->text, "\xef\xbb\xbf")) {
        source->length -= 3;
        memmove(source->text, source->text + 3, source->length + 1);
        return TRUE;
    }
    if (!pp_source_is_utf16(source)) {
        return TRUE;
    }
    char *text = g_convert(source->text, (gssize)source->length, "UTF-8", "UTF-16", NULL,
                           &source->length, NULL);

    g_free(source->text);
    source->text = text;
    return text != NULL ? pp_check_more_text(&(PpTextCheck){ 0 }, source, error)
                        : pp_fail_at(error, PP_ERROR_PARSE, (PpPlace){ source->path, 1 },
                                     "is not valid UTF-16; save it as UTF-8");
}

static PpSource *
finish(PpSource *source, GChecksum *checksum, GError **error)
{
    if (checksum != NULL) {
        g_checksum_update(checksum, (const guchar *)source->text, (gssize)source->length);
    }
    if (!decode(source, error)) {
        pp_source_free(source);
        return NULL;
    }
    /* Some spreadsheets on macOS end lines with a carriage return alone. */
    if (memchr(source->text, '\n', source->length) == NULL) {
        g_strdelimit(source->text, "\r", '\n');
    }
    return source;
}

PpSource *
pp_source_read(const char *path, GChecksum *checksum, GError **error)
{
    gboolean is_standard_input = g_str_equal(path, "-");
    int descriptor = is_standard_input ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    g_autoptr(PpSource) source = g_new0(PpSource, 1);

    source->path = g_strdup(is_standard_input ? "standard input" : path);
    if (descriptor < 0) {
        fail_with_errno(source->path, error);
        return NULL;
    }
    gboolean is_read = read_all(descriptor, source, error);

    close(descriptor);
    return is_read ? finish(g_steal_pointer(&source), checksum, error) : NULL;
}

PpSource *
pp_source_from_memory(const char *name, const void *bytes, gsize length, GChecksum *checksum,
                      GError **error)
{
    if (length > PP_MAX_FILE_BYTES) {
        fail_too_large(name, error);
        return NULL;
    }
    g_autoptr(PpSource) source = g_new(PpSource, 1);

    *source = (PpSource){
        .path = g_strdup(name),
        .text = g_string_free(g_string_new_len(bytes, (gssize)length), FALSE),
        .length = length,
    };
    return pp_check_more_text(&(PpTextCheck){ 0 }, source, error)
               ? finish(g_steal_pointer(&source), checksum, error)
               : NULL;
}

void
pp_source_free(PpSource *source)
{
    if (source == NULL) {
        return;
    }
    g_free(source->path);
    g_free(source->text);
    g_free(source);
}

PpLine
pp_source_lines(const PpSource *source)
{
    return (PpLine){
        .place = { .file = source->path },
        .rest = source->text,
        .end = source->text + source->length,
    };
}

gboolean
pp_line_next(PpLine *line)
{
    if (line->rest == line->end) {
        return FALSE;
    }
    const char *feed = memchr(line->rest, '\n', (gsize)(line->end - line->rest));

    line->place.line++;
    line->text = line->rest;
    line->length = (gsize)((feed != NULL ? feed : line->end) - line->text);
    line->rest = feed != NULL ? feed + 1 : line->end;
    while (line->length > 0 && line->text[line->length - 1] == '\r') {
        line->length--;
    }
    return TRUE;
}
