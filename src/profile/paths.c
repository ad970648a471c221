#include "profile/paths.h"

#include <string.h>

#define SEPARATORS "/\\"
/* What may stand right before a path, and what ends one. */
#define OPENERS " \"'`=:,;([{<@|"
#define CLOSERS " \"'`=:,;)]}>|"

static gboolean
is_separator(char c)
{
    return c == '/' || c == '\\';
}

static gboolean
starts_name(char c)
{
    return g_ascii_isalnum(c) || c == '.' || c == '_' || c == '$' || (guchar)c >= 0x80;
}

static gboolean
has_drive(const char *text)
{
    return g_ascii_isalpha(text[0]) && text[1] == ':' && is_separator(text[2]);
}

static gboolean
is_absolute(const char *text)
{
    if (text[0] == '~') {
        /* "~alice/src", but not the destructor "~Grid()". */
        return is_separator(text[1 + strcspn(text + 1, SEPARATORS OPENERS CLOSERS)]) &&
               !g_ascii_isdigit(text[1]);
    }
    /* A lone backslash also opens the \xNN that stands for a control byte. */
    return has_drive(text) || ((text[0] == '/' || g_str_has_prefix(text, "\\\\")) &&
                               starts_name(text[strspn(text, SEPARATORS)]));
}

static gboolean
is_among(const char *name, gsize length, const char *const *words)
{
    while (length > 0 && g_ascii_isdigit(name[length - 1])) {
        length--;
    }
    for (; *words != NULL; words++) {
        if (strlen(*words) == length && g_ascii_strncasecmp(name, *words, length) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
holds_homes(const char *name, gsize length)
{
    return is_among(name, length, (const char *const[]){ "home", "homes", "users", NULL });
}

static gboolean
holds_workspaces(const char *name, gsize length)
{
    return is_among(
        name, length,
        (const char *const[]){ "scratch", "work", "workdir", "u", "user", "people", NULL });
}

/* Whether the text opens with "../" or the like, and leads through a home folder. */
static gboolean
climbs_to_home(const char *text, gsize length)
{
    for (gsize at = 0; text[0] == '.' && at < length;) {
        gsize name = strcspn(text + at, SEPARATORS CLOSERS);

        if (at + name < length && holds_homes(text + at, name)) {
            return TRUE;
        }
        at += name + 1;
    }
    return FALSE;
}

static gsize
word_length(const char *text)
{
    gsize drive = has_drive(text) ? 2 : 0;

    return drive + strcspn(text + drive, CLOSERS);
}

/* A folder's name may hold spaces: the path goes on if a separator follows within a few words. */
static gsize
path_length(const char *path)
{
    gsize length = word_length(path);
    gsize end = length;

    for (int words = 0; words < (path[0] == '/' ? 2 : 3) && path[end] == ' '; words++) {
        const char *word = path + end + 1;
        gsize size = strcspn(word, CLOSERS);

        if (size == 0 || word[0] == '-' || is_absolute(word)) {
            break;
        }
        end += 1 + size;
        if (strcspn(word, SEPARATORS CLOSERS) < size) {
            length = end;
            words = -1;
        }
    }
    return length;
}

/* The length of what may be glued before a path: "-I", "-isystem", the "/I" of Windows compilers or
 * the "+" with which Flang records its command. */
static gsize
flag_length(const char *word)
{
    gsize length = 1;

    if (word[0] != '-') {
        return g_str_has_prefix(word, "/I") && has_drive(word + 2) ? 2 : word[0] == '+';
    }
    while (!has_drive(word + length) &&
           (g_ascii_isupper(word[1]) ? g_ascii_isupper(word[length])
                                     : g_ascii_islower(word[length]) || word[length] == '-')) {
        length++;
    }
    return length;
}

/* "/O2" is a compiler's flag on Windows and "/thread" a unit. */
static gboolean
is_lone_word(const char *text, gsize length)
{
    return text[0] == '/' && strcspn(text + 1, SEPARATORS CLOSERS ".") + 1 >= length;
}

const char *
pp_path_find(const char *text, gsize *length)
{
    for (const char *word = text; *word != '\0'; word += strspn(word, OPENERS)) {
        gsize flag = flag_length(word);
        const char *start = word + flag;
        gsize size = strcspn(start, OPENERS CLOSERS);

        if (is_absolute(start) ? flag > 0 || !is_lone_word(start, size)
                               : climbs_to_home(start, size)) {
            *length = path_length(start);
            return start;
        }
        word += strcspn(word, OPENERS);
    }
    return NULL;
}

/* Sites name their own roots, and users' folders may lie right below: /lustre/alice. */
static int
count_hidden_folders(const char *path)
{
    static const char *const impersonal[] = { "tmp",  "usr",   "opt",       "lib",  "app", "src",
                                              "code", "build", "workspace", "root", NULL };

    if (!is_absolute(path)) {
        return 0;
    }
    return path[0] == '~' || is_among(path + 1, strcspn(path + 1, SEPARATORS), impersonal)
               ? 1
               : 2 + has_drive(path);
}

/* Where the part of a path starts that cannot name a user. */
static const char *
public_part(const char *path)
{
    const char *part = path;
    int hidden = count_hidden_folders(path);
    gboolean has_home = path[0] == '~';

    for (const char *name = path + strspn(path, SEPARATORS);;) {
        gsize length = strcspn(name, SEPARATORS);
        const char *next = name + length + strspn(name + length, SEPARATORS);

        if (*next == '\0') {
            return hidden > 0 ? name : part;
        }
        if (holds_homes(name, length) ||
            (!has_home && holds_workspaces(name, length) && is_absolute(path))) {
            has_home = has_home || holds_homes(name, length);
            hidden = 2;
        }
        if (hidden > 0 || strspn(name, ".") >= MIN(length, 2)) {
            part = next;
        }
        hidden = MAX(hidden - 1, 0);
        name = next;
    }
}

gboolean
pp_path_is_outside(const char *name)
{
    return strpbrk(name, SEPARATORS) != NULL && (is_absolute(name) || public_part(name) != name);
}

/* The start of the component before the one at `from`, but not before `limit`. */
static const char *
step_back(const char *from, const char *limit)
{
    while (from > limit && is_separator(from[-1])) {
        from--;
    }
    while (from > limit && !is_separator(from[-1])) {
        from--;
    }
    return from;
}

static char *
copy_ending(const char *path, const char *ending)
{
    const char *folder = step_back(ending, path);
    gsize length = strlen(ending);

    while (length > 0 && is_separator(ending[length - 1])) {
        length--;
    }
    if (length == 0 || ending[0] == '~' ||
        (folder < ending && holds_homes(folder, strcspn(folder, SEPARATORS)))) {
        return g_strdup(PP_PATH_MARK);
    }
    return g_strndup(ending, length);
}

char *
pp_path_last_name(const char *path)
{
    return copy_ending(path, step_back(path + strlen(path), path));
}

typedef struct {
    const char *start, *end; /* of the public part */
    guint index;
} Tail;

static gsize
shared_ending(const Tail *a, const Tail *b)
{
    const char *x = a->end;

    for (const char *y = b->end; x > a->start && y > b->start && x[-1] == y[-1]; y--) {
        x--;
    }
    return (gsize)(a->end - x);
}

static int
byte_before(const Tail *tail, gsize shared)
{
    const char *at = tail->end - shared;

    return at > tail->start ? (guchar)at[-1] : 0;
}

static int
compare_backwards(const void *a, const void *b)
{
    gsize shared = shared_ending(a, b);

    return byte_before(a, shared) - byte_before(b, shared);
}

/* The fewest components of `tail` that are not all of an ending of `other` too. */
static const char *
ending_against(const Tail *tail, const Tail *other)
{
    gsize shared = shared_ending(tail, other);
    const char *start = tail->end - shared;
    int others = byte_before(other, shared);

    if (start > tail->start && is_separator(start[-1]) && others != 0 && shared > 0) {
        return start;
    }
    return step_back(start, tail->start);
}

char **
pp_path_endings(const char *const *paths, guint count)
{
    g_autofree Tail *tails = g_new(Tail, count + 1);
    char **endings = g_new0(char *, count + 1);

    for (guint i = 0; i < count; i++) {
        tails[i] =
            (Tail){ .start = public_part(paths[i]), .end = strchr(paths[i], '\0'), .index = i };
    }
    /* Sorted from the end, the path most like each one is its neighbour. */
    qsort(tails, count, sizeof *tails, compare_backwards);
    for (guint i = 0; i < count; i++) {
        const Tail *tail = &tails[i];
        const char *ending = step_back(tail->end, tail->start);
        const char *before = i > 0 ? ending_against(tail, tail - 1) : ending;
        const char *after = i + 1 < count ? ending_against(tail, tail + 1) : ending;

        ending = MIN(ending, MIN(before, after));
        endings[tail->index] = copy_ending(paths[tail->index], ending);
    }
    return endings;
}
