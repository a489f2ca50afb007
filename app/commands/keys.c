#include "commands/commands.h"
#include "input/words.h"
#include "report/json.h"
#include "report/prose.h"
#include "status.h"

#include <stdio.h>
#include <string.h>

enum { INDENT = 4 };

// The N in "flocks.N.cohesion" stands for any index or name, and may be left out.
static bool starts_with(const char *path, const char *prefix) {
    for (; *prefix; path++, prefix++) {
        if (strncmp(path, ".N.", 3) == 0 && *prefix == '.') {
            const char *after_name = prefix + 1 + strcspn(prefix + 1, ".");
            const bool is_name = *after_name == '.' || is_digit(prefix[1]) || prefix[1] == 'N';
            return starts_with(path + 2, prefix) || (is_name && starts_with(path + 2, after_name));
        }
        if (*path != *prefix) {
            return false;
        }
    }
    return true;
}

static void print_key(const shoal_key *key) {
    printf("%s", key->path);
    if (*key->unit) {
        printf(" [%s]", key->unit);
    }
    if (*key->fallback) {
        printf("  (default: %s)", key->fallback);
    }
    printf("%s\n%*s", key->live ? "  live" : "", INDENT, "");
    print_wrapped(key->help, INDENT);
    if (*key->values) {
        printf("%*sTakes %s.\n", INDENT, "", key->values);
    }
}

static json_t *key_json(const shoal_key *key) {
    return json_pack("{ss ss ss ss ss sb}", "key", key->path, "values", key->values, "unit",
                     key->unit, "default", key->fallback, "help", key->help, "live", key->live);
}

static shoal_status check_prefix(const char *prefix, shoal_error *error) {
    nearest_word nearest = {.typed = span_of(prefix)};
    shoal_key key, best = {0};
    for (size_t i = 0; shoal_key_at(i, &key); i++) {
        if (starts_with(key.path, prefix)) {
            return SHOAL_OK;
        }
        if (nearest_word_offer(&nearest, key.path)) {
            best = key;
        }
    }
    return nearest_word_is_close(&nearest)
               ? FAIL(error, SHOAL_BAD_INPUT, "no key begins with '%s'; did you mean %s?", prefix,
                      best.path)
               : FAIL(error, SHOAL_BAD_INPUT, "no key begins with '%s'; `shoal keys` lists them",
                      prefix);
}

shoal_status command_keys(const options *opts, shoal_error *error) {
    const char *prefix = opts->operands.count ? opts->operands.items[0] : "";
    TRY(check_prefix(prefix, error));
    shoal_key key;
    json_t *list = opts->json ? json_array() : NULL;
    for (size_t i = 0; shoal_key_at(i, &key); i++) {
        if (!starts_with(key.path, prefix)) {
            continue;
        }
        if (opts->json) {
            json_put(&list, NULL, key_json(&key));
        } else {
            print_key(&key);
        }
    }
    return opts->json ? json_print(json_pack("{so}", "keys", list), error) : SHOAL_OK;
}
