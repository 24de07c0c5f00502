// Plays exported levels through patience.c, built as a library named `patience`. No rule is written here.
// A card is its index in the deal, a place is its number, and a move is its text.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using Patience.Core;

namespace Patience
{
    /// <summary>A refusal, or bad input. Whatever throws it changes nothing.</summary>
    public sealed class PatienceException : Exception
    {
        /// <summary>Such as "no-match". It never changes.</summary>
        public string Code { get; }
        /// <summary>The face-up cards that a refusal is about.</summary>
        public byte[] Cards { get; }

        internal PatienceException(string code, byte[] cards = null) : base(code + Advice(code))
        {
            Code = code;
            Cards = cards ?? new byte[0];
        }

        static string Advice(string code)
        {
            switch (code)
            {
                case "other-version": return ": the level is from another release, so export it again";
                case "not-rules":
                case "damaged": return ": this is not a level's whole `runtime.rules`, so export it again";
                case "needs-python": return ": see the level's `not_exported`; if it has a runtime, deal it by its cards";
                default: return "";
            }
        }
    }

    /// <summary>A game's rules. It never changes, so threads may share it.</summary>
    public sealed class Game : SafeHandle
    {
        /// <param name="rules">The text of an exported level's `runtime.rules`.</param>
        public Game(string rules) : base(IntPtr.Zero, true)
        {
            if (rules == null) throw new PatienceException("needs-python");
            byte[] bytes;
            try { bytes = Convert.FromBase64String(rules); }
            catch (FormatException) { throw new PatienceException("damaged"); }
            int size = Native.pt_game_size(bytes, bytes.Length);
            SetHandle(Marshal.AllocHGlobal(size));
            Native.Check(Native.pt_open(this, size, bytes, bytes.Length));
        }

        public int CardCount => Native.pt_card_count(this);
        public int PlaceCount => Native.pt_place_count(this);

        /// <summary>Such as "6d"; null for a card that is face down.</summary>
        public string FaceName(int face) => Native.Text(Native.pt_face_name(this, face));

        /// <summary>Such as "t3", which is the id of one of the level's `places`.</summary>
        public string PlaceName(int place) => Native.Text(Native.pt_place_name(this, place));

        /// <summary>Such as "ice".</summary>
        public string TokenName(int token) => Native.Text(Native.pt_token_name(this, token));

        /// <summary>Starts from faces with spaces between, such as the level's `runtime.deal`.</summary>
        public Session Start(string cards)
        {
            var position = Native.NewPosition();
            Native.Check(Native.pt_deal_cards(this, Native.Bytes(cards), position));
            return new Session(this, position);
        }

        /// <summary>Starts from Python's deal for this seed.</summary>
        public Session Start(ulong seed)
        {
            var position = Native.NewPosition();
            Native.Check(Native.pt_deal(this, seed, position));
            return new Session(this, position);
        }

        /// <summary>Starts from Python's `deal_winnable`. It may take seconds, so call it off the main thread.</summary>
        public Session StartWinnable(ulong seed, CancellationToken cancel = default(CancellationToken))
        {
            var position = Native.NewPosition();
            using (var memory = new Memory(Memory.ForSearch))
            {
                Native.Check(Native.pt_find_winnable(this, seed, memory.Start, Memory.ForSearch));
                Finish(() => Native.pt_find_winnable_on(memory.Start, position), cancel);
            }
            return new Session(this, position);
        }

        internal void Finish(Func<pt_code> step, CancellationToken cancel)
        {
            bool held = false;
            try
            {
                DangerousAddRef(ref held); // a search keeps the game's address between calls
                pt_code code;
                while ((code = step()) == pt_code.PT_BUSY) cancel.ThrowIfCancellationRequested();
                Native.Check(code);
            }
            finally { if (held) DangerousRelease(); }
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Marshal.FreeHGlobal(handle);
            return true;
        }
    }

    /// <summary>A game in progress, with undo. Use each from one thread at a time.</summary>
    public sealed class Session
    {
        delegate pt_code Step(byte[] position, ref pt_events events);

        readonly Game game;
        readonly Stack<KeyValuePair<byte[], Step>> done = new Stack<KeyValuePair<byte[], Step>>();
        byte[] now; // replaced and never changed, so a search on another thread may hold it

        internal Session(Game game, byte[] position)
        {
            this.game = game;
            now = position;
        }

        public bool CanUndo => done.Count > 0;
        public pt_status Status => (pt_status)Look().status;

        /// <summary>What the player can see, and nothing else.</summary>
        public pt_view Look()
        {
            pt_view view;
            Native.Check(Native.pt_look(game, now, out view));
            Array.Resize(ref view.cards, game.CardCount);
            Array.Resize(ref view.goals, view.goal_count);
            Array.Resize(ref view.tokens, view.token_count);
            return view;
        }

        /// <summary>The legal moves, in Python's order. `TextOf` gives what `Play` takes.</summary>
        public pt_move[] Moves()
        {
            int count;
            Native.pt_moves(game, now, new pt_move[0], 0, out count);
            var moves = new pt_move[count];
            Native.Check(Native.pt_moves(game, now, moves, count, out count));
            Array.Resize(ref moves, count);
            return moves;
        }

        /// <summary>Such as "6d+7h", "draw" or "5c>t3".</summary>
        public string TextOf(pt_move move) => TextOf(now, move);

        /// <summary>Plays a move, and gives what to animate.</summary>
        public pt_event[] Play(string text)
        {
            pt_move move;
            pt_concerned concerned;
            pt_code code = Native.pt_read_move(game, now, Native.Bytes(text), out move, out concerned);
            Array.Resize(ref concerned.cards, concerned.count);
            Native.Check(code, concerned.cards);
            return Forwards((byte[] position, ref pt_events events) => Native.pt_play(game, position, ref move, ref events));
        }

        /// <summary>Makes a host's changes, such as a hammer's, as one step of undo.</summary>
        public pt_event[] Edit(params pt_change[] changes)
        {
            var own = (pt_change[])changes.Clone();
            return Forwards((byte[] position, ref pt_events events) => Native.pt_edit(game, position, own, own.Length, ref events));
        }

        public pt_event[] Undo()
        {
            if (!CanUndo) throw new PatienceException("no-undo");
            var last = done.Pop();
            now = last.Key;
            return Events(last.Value, (byte[])now.Clone(), true);
        }

        /// <summary>A move from the cards seen, or null if the game is over.</summary>
        public string Hint(CancellationToken cancel = default(CancellationToken))
        {
            var position = now;
            var move = new pt_move();
            using (var memory = new Memory(C.PT_HINT_MEMORY))
            {
                pt_code code = Native.pt_hint(game, position, 0, memory.Start, C.PT_HINT_MEMORY);
                if (code == pt_code.PT_WON || code == pt_code.PT_LOST) return null;
                Native.Check(code);
                game.Finish(() => Native.pt_hint_on(memory.Start, out move), cancel);
            }
            return TextOf(position, move);
        }

        /// <summary>Whether a player who sees every card can win, and how. It may take seconds.</summary>
        public pt_verdict Solve(out string[] moves, CancellationToken cancel = default(CancellationToken))
        {
            var position = (byte[])now.Clone();
            var question = new pt_question();
            pt_answer answer;
            using (var memory = new Memory(Memory.ForSearch))
            using (var room = new Memory(Marshal.SizeOf<pt_answer>()))
            {
                Native.Check(Native.pt_search(game, position, ref question, room.Start, memory.Start, Memory.ForSearch));
                game.Finish(() => Native.pt_search_on(memory.Start), cancel);
                answer = Marshal.PtrToStructure<pt_answer>(room.Start);
            }
            moves = new string[answer.verdict == C.PT_WIN ? answer.move_count : 0];
            for (int n = 0; n < moves.Length; n++)
            {
                moves[n] = TextOf(position, answer.line[n]);
                Native.Check(Native.pt_play(game, position, ref answer.line[n], IntPtr.Zero));
            }
            return (pt_verdict)answer.verdict;
        }

        string TextOf(byte[] position, pt_move move)
        {
            var text = new byte[C.PT_TEXT];
            Native.Check(Native.pt_write_move(game, position, ref move, text));
            return Encoding.UTF8.GetString(text, 0, Array.IndexOf(text, (byte)0));
        }

        pt_event[] Forwards(Step step)
        {
            var after = (byte[])now.Clone();
            var events = Events(step, after, false);
            done.Push(new KeyValuePair<byte[], Step>(now, step));
            now = after;
            return events;
        }

        static pt_event[] Events(Step step, byte[] position, bool backwards)
        {
            var events = new pt_events { backwards = backwards ? 1 : 0, items = new pt_event[C.PT_EVENTS] };
            Native.Check(step(position, ref events));
            Array.Resize(ref events.items, events.count);
            return events.items;
        }
    }

    sealed class Memory : IDisposable
    {
        public const int ForSearch = 350000000; // as in Python. A search touches only as much as it needs
        public readonly IntPtr Start;

        public Memory(int size) { Start = Marshal.AllocHGlobal(size); }

        public void Dispose() => Marshal.FreeHGlobal(Start);
    }

    static class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "patience";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        public static byte[] NewPosition() => new byte[Marshal.SizeOf<pt_position>()];

        public static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text + "\0");

        public static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text);

        public static void Check(pt_code code, byte[] cards = null)
        {
            if (code != pt_code.PT_OK) throw new PatienceException(Text(pt_code_name(code)), cards);
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr pt_code_name(pt_code code);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int pt_game_size(byte[] rules, int size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_open(Game game, int room, byte[] rules, int size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int pt_card_count(Game game);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int pt_place_count(Game game);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr pt_face_name(Game game, int face);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr pt_place_name(Game game, int place);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr pt_token_name(Game game, int token);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_deal(Game game, ulong seed, [Out] byte[] position);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_deal_cards(Game game, byte[] cards, [Out] byte[] position);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_look(Game game, byte[] position, out pt_view view);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_moves(Game game, byte[] position, [Out] pt_move[] moves, int room, out int count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_write_move(Game game, byte[] position, ref pt_move move, [Out] byte[] text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_read_move(Game game, byte[] position, byte[] text, out pt_move move, out pt_concerned concerned);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_play(Game game, [In, Out] byte[] position, ref pt_move move, ref pt_events events);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_play(Game game, [In, Out] byte[] position, ref pt_move move, IntPtr events);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_edit(Game game, [In, Out] byte[] position, pt_change[] changes, int count, ref pt_events events);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_search(Game game, byte[] position, ref pt_question question, IntPtr answer, IntPtr memory, long size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_search_on(IntPtr memory);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_find_winnable(Game game, ulong seed, IntPtr memory, long size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_find_winnable_on(IntPtr memory, [Out] byte[] position);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_hint(Game game, byte[] position, ulong luck, IntPtr memory, long size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern pt_code pt_hint_on(IntPtr memory, out pt_move move);
    }
}
