// Calls RULES RULES_WITH_TOKENS: prints what each call of Patience.cs gives, and then where each struct's fields lie.
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Patience;
using Patience.Core;

static class Calls
{
    static void Refused(Action call)
    {
        try { call(); }
        catch (PatienceException error) { Console.WriteLine(string.Join(" ", error.Code, string.Join(" ", error.Cards)).Trim()); }
    }

    static void Main(string[] words)
    {
        string rules = File.ReadAllText(words[0]);
        var game = new Game(rules);
        var session = game.Start(7);
        Console.WriteLine(string.Join(" ", session.Moves().Select(session.TextOf)));
        Console.WriteLine(session.Hint());
        Console.WriteLine(string.Join(" ", game.StartWinnable(7).Look().cards.Take(28).Select(card => game.FaceName(card.face))));
        Refused(() => session.Play(game.FaceName(session.Look().cards[0].face)));
        var hammer = new pt_change { kind = C.PT_MOVE_CARD, card = 21, place = game.PlaceCount - 1 };
        foreach (var change in session.Edit(hammer).Concat(session.Undo()))
            Console.WriteLine($"{change.card} {game.PlaceName(change.source)} {game.PlaceName(change.target)}");
        Refused(() => session.Undo());
        Refused(() => new Game(rules.Substring(0, 400)));
        Refused(() => new Game(null));
        game = new Game(File.ReadAllText(words[1]));
        session = game.Start(7);
        Console.WriteLine(string.Join(" ", session.Look().tokens.Select(held => $"{game.TokenName(held.token)}:{held.card}:{held.count}")));
        var told = session.Edit(new pt_change { kind = C.PT_ADD_TOKEN, card = 13, place = 0, number = -6 })[0];
        Console.WriteLine($"{game.TokenName(told.token)} {told.count} {told.fired} {game.TokenName(session.Look().went_off)}");
        foreach (var type in typeof(C).Assembly.GetTypes().Where(own => own.Namespace == "Patience.Core" && own.IsLayoutSequential))
            Console.WriteLine($"{type.Name} {Marshal.SizeOf(type)} " + string.Join(" ", type.GetFields().Select(field => Marshal.OffsetOf(type, field.Name))));
    }
}
