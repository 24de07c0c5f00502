// Plays an exported level to a win, and takes the last move back. With Mono, on Linux:
//
//     patience runtime . --for csharp
//     patience export pyramid --winnable --out level.json
//     cc -std=c11 -O2 -shared -fPIC patience.c -o libpatience.so
//     mcs Play.cs Patience.cs && mono Play.exe level.json
using System;
using System.IO;
using System.Text.RegularExpressions;
using Patience;
using Patience.Core;

static class Play
{
    // This stands in for your engine's reader of JSON.
    static string RuntimeText(string level, string key)
    {
        if (level.Contains("\"runtime\": null")) return null;
        var found = Regex.Match(level, "(?s)\"runtime\": \\{.*?\"" + key + "\": \"(.*?)\"");
        return Regex.Unescape(found.Groups[1].Value);
    }

    static void Main(string[] words)
    {
        string level = File.ReadAllText(words[0]);
        using (var game = new Game(RuntimeText(level, "rules")))
        {
            Session session = game.Start(RuntimeText(level, "deal"));
            string[] moves;
            session.Solve(out moves); // the solver stands in for the player
            foreach (string move in moves)
            {
                Console.WriteLine(move);
                foreach (pt_event change in session.Play(move))
                    if (change.kind == C.PT_MOVED)
                        Console.WriteLine($"  card {change.card} goes to {game.PlaceName(change.target)}");
            }
            string outcome = session.Status == pt_status.PT_IS_WON ? "Won" : "Not won";
            Console.WriteLine($"{outcome} with {session.Look().score} points");
            if (session.CanUndo) session.Undo();
            Console.WriteLine("After an undo: " + (session.Status == pt_status.PT_PLAYING ? "playing" : "over"));
        }
    }
}
