/* Chance in play is the SHA-256 of the position, written out as `engine/chance.py` writes it. */
#include "chance.h"

typedef struct {
    uint32_t state[8];
    uint32_t length; /* bytes so far */
    uint8_t block[64];
} Hash;

static const uint32_t ROUND_CONSTANTS[64] = {
    0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
    0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
    0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
    0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
    0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
    0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
    0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
    0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2};

static uint32_t turned(uint32_t word, int by) { return word >> by | word << (32 - by); }

static void digest_block(Hash *hash) {
    uint32_t w[64], v[8];
    for (int i = 0; i < 16; i++) {
        const uint8_t *bytes = hash->block + 4 * i;
        w[i] = (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
    }
    for (int i = 16; i < 64; i++) {
        uint32_t early = w[i - 15], late = w[i - 2];
        w[i] = w[i - 16] + w[i - 7] + (turned(early, 7) ^ turned(early, 18) ^ early >> 3) +
               (turned(late, 17) ^ turned(late, 19) ^ late >> 10);
    }
    copy_bytes(v, hash->state, sizeof v);
    for (int i = 0; i < 64; i++) {
        uint32_t choice = (v[4] & v[5]) ^ (~v[4] & v[6]), majority = (v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]);
        uint32_t mixed =
            v[7] + (turned(v[4], 6) ^ turned(v[4], 11) ^ turned(v[4], 25)) + choice + ROUND_CONSTANTS[i] + w[i];
        uint32_t first = mixed + (turned(v[0], 2) ^ turned(v[0], 13) ^ turned(v[0], 22)) + majority;
        for (int at = 7; at > 0; at--)
            v[at] = v[at - 1];
        v[4] += mixed;
        v[0] = first;
    }
    for (int i = 0; i < 8; i++)
        hash->state[i] += v[i];
}

static Hash new_hash(void) {
    return (Hash){
        {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A, 0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19}, 0, {0}};
}

static void hash_byte(Hash *hash, int byte) {
    hash->block[hash->length++ % 64] = (uint8_t)byte;
    if (hash->length % 64 == 0)
        digest_block(hash);
}

static void hash_word(Hash *hash, uint32_t word) {
    for (int shift = 24; shift >= 0; shift -= 8)
        hash_byte(hash, (int)(word >> shift & 255));
}

/* Seeded with the digest's first eight bytes. */
static Rng rng_of(Hash *hash) {
    uint32_t bits = 8 * hash->length;
    hash_byte(hash, 0x80);
    while (hash->length % 64 != 56)
        hash_byte(hash, 0);
    hash_word(hash, 0);
    hash_word(hash, bits);
    return (Rng){(uint64_t)hash->state[0] << 32 | hash->state[1]};
}

void order_after(const Rules *rules, const pt_position *position, int32_t redeals, uint8_t *cards) {
    Hash hash = new_hash();
    for (int at = 0; at < position->secret_size; at++)
        hash_byte(&hash, position->secret[at]);
    hash_word(&hash, (uint32_t)redeals);
    Rng rng = rng_of(&hash);
    for (int card = 0; card < rules->cards; card++)
        cards[card] = (uint8_t)card;
    shuffle_bytes(&rng, cards, rules->cards);
}

void deal_supply(const Rules *rules, uint8_t *faces) {
    Hash hash = new_hash();
    int card = 0;
    while (card < first_of_entry(rules, 0))
        hash_byte(&hash, faces[card++]);
    Rng rng = rng_of(&hash);
    for (int entry = 0; entry < rules->entry_count; entry++) {
        for (; card < first_of_entry(rules, entry + 1); card++) {
            int face = any_member(&rng, &rules->deck.entries[entry].faces);
            faces[card] = rules->deck.named[card] == PT_NONE ? (uint8_t)face : rules->deck.named[card];
        }
    }
}

static void hash_text(Hash *hash, const char *text) {
    while (*text)
        hash_byte(hash, *text++);
}

static void hash_decimal(Hash *hash, int32_t number) {
    if (number >= 10)
        hash_decimal(hash, number / 10);
    hash_byte(hash, '0' + number % 10);
}

static void hash_cards(Hash *hash, const uint8_t *cards, int size) {
    hash_byte(hash, '(');
    for (int at = 0; at < size; at++) {
        hash_text(hash, at ? "," : "");
        hash_decimal(hash, cards[at]);
    }
    hash_byte(hash, ')');
}

/* As Python's `repr` gives bytes. */
static void hash_secret(Hash *hash, const uint8_t *secret, int size) {
    bool has_single = false, has_double = false;
    for (int at = 0; at < size; at++) {
        has_single |= secret[at] == '\'';
        has_double |= secret[at] == '"';
    }
    int quote = has_single && !has_double ? '"' : '\'';
    hash_byte(hash, 'b');
    hash_byte(hash, quote);
    for (int at = 0; at < size; at++) {
        int byte = secret[at], letter = byte == '\t' ? 't' : byte == '\n' ? 'n' : byte == '\r' ? 'r' : 0;
        if (letter || byte == quote || byte == '\\') {
            hash_byte(hash, '\\');
            hash_byte(hash, letter ? letter : byte);
        } else if (byte < ' ' || byte > '~') {
            hash_text(hash, "\\x");
            hash_byte(hash, "0123456789abcdef"[byte / 16]);
            hash_byte(hash, "0123456789abcdef"[byte % 16]);
        } else {
            hash_byte(hash, byte);
        }
    }
    hash_byte(hash, quote);
}

/* Each pile's cards, sorted, so that no hidden order counts. */
static void hash_table(Hash *hash, const Rules *rules, const pt_position *position) {
    for (int pile = 0, first = 0; pile < discard_of(rules); first += position->heights[pile++]) {
        Mask held = {{0}};
        uint8_t sorted[ROOM];
        int size = 0;
        for (int depth = 0; depth < position->heights[pile]; depth++)
            mask_add(&held, position->cards[first + depth]);
        for (int card = 0; size < position->heights[pile]; card++)
            if (mask_has(&held, card))
                sorted[size++] = (uint8_t)card;
        hash_text(hash, pile ? "," : "(");
        hash_cards(hash, sorted, size);
    }
    hash_byte(hash, ')');
}

Rng luck_for_shuffle(const Rules *rules, const pt_position *position, const uint8_t *cards, int size) {
    Hash hash = new_hash();
    int32_t made = position->redeals_made;
    hash_byte(&hash, '(');
    hash_secret(&hash, position->secret, position->secret_size);
    hash_byte(&hash, ',');
    hash_table(&hash, rules, position);
    hash_byte(&hash, ',');
    hash_decimal(&hash, rules->stock.redeals == PT_NO_LIMIT ? least(made, rules->stock.draw_count - 1) : made);
    hash_byte(&hash, ',');
    if (position->moves_left == PT_NO_LIMIT)
        hash_text(&hash, "None");
    else
        hash_decimal(&hash, position->moves_left);
    hash_text(&hash, ",(");
    if (position->spare_draws) {
        hash_text(&hash, "('spare-draws',");
        hash_decimal(&hash, position->spare_draws);
        hash_byte(&hash, ')');
    }
    hash_text(&hash, "),('shuffle',");
    hash_cards(&hash, cards, size);
    hash_text(&hash, "))");
    return rng_of(&hash);
}
