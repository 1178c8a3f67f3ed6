using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Bosskit.Tests
{
    /// <summary>Runs the scenario that tests/bindings/README.md describes.</summary>
    internal sealed class Scenario
    {
        private readonly Stack<BossProgram> programs = new Stack<BossProgram>();
        private readonly Stack<BossWorld> worlds = new Stack<BossWorld>();
        private readonly Dictionary<string, Agent> agents = new Dictionary<string, Agent>();
        private readonly Dictionary<Agent, uint> actionSerials = new Dictionary<Agent, uint>();
        private readonly List<string> present = new List<string>();
        private byte[] save = Array.Empty<byte>();
        private string[] words = Array.Empty<string>();
        private string folder = "";

        private BossWorld World => worlds.Peek();

        public static void Run(string folder)
        {
            var scenario = new Scenario { folder = folder };
            foreach (string line in File.ReadLines(Path.Combine(folder, "scenario.txt")))
            {
                if (line.Length == 0 || line[0] == '#') continue;
                scenario.words = line.Split(' ');
                try
                {
                    scenario.Call();
                }
                catch (BossException refusal)
                {
                    Print("refused", (int)refusal.Result);
                }
                scenario.PrintEvents();
            }
        }

        private static void Print(params object[] parts) => Console.WriteLine(
            string.Join(" ", parts.Select(part => part is double ? $"{part:G17}" : part.ToString())));

        private double Number(int index) => double.Parse(words[index], CultureInfo.InvariantCulture);

        private Vec2 Point(int index) => new Vec2(Number(index), Number(index + 1));

        private string Spell(NameId name) => World.Spell(name).Length > 0 ? World.Spell(name) : "-";

        private void Call()
        {
            switch (words[0])
            {
                case "compile": Compile(); break;
                case "world":
                    worlds.Push(new BossWorld(new WorldOptions { Seed = (ulong)Number(1) }, programs.Peek()));
                    break;
                case "reload": World.Reload(programs.Peek()); break;
                case "save": save = World.Save(); break;
                case "load": World.Load(save); break;
                case "param": World.SetParam(words[1], words[2], Number(3)); break;
                case "add":
                    agents[words[1]] = World.Add(words[2], Point(3));
                    present.Add(words[1]);
                    break;
                case "step":
                    for (int i = 0; i < Number(1); i++)
                    {
                        World.Step();
                        PrintTick();
                    }
                    break;
                case "advance":
                    World.Advance(Number(1));
                    PrintTick();
                    break;
                default: CallOn(agents[words[1]]); break;
            }
        }

        private void CallOn(Agent agent)
        {
            switch (words[0])
            {
                case "set": agent.Set(words[2], Number(3)); break;
                case "get": Print("value", agent.Get(words[2]).Number); break;
                case "rate": agent.SetRate(Number(2)); break;
                case "report": Answer(agent); break;
                case "remove":
                    present.Remove(words[1]);
                    agent.Remove();
                    break;
                case "sense":
                    var target = new Body(1, Point(7), 100, 100);
                    agent.Sense(new Senses { Position = Point(2), Facing = Point(4), Hp = Number(6), Target = target });
                    break;
                case "raise":
                    agent.Raise(words[2], Enumerable.Range(0, (words.Length - 3) / 2)
                        .Select(i => new NamedValue(words[3 + 2 * i], Number(4 + 2 * i))).ToArray());
                    break;
                default: throw new InvalidDataException("There is no call named " + words[0]);
            }
        }

        private void Compile()
        {
            IReadOnlyList<Diagnostic> diagnostics;
            try
            {
                var options = new CompileOptions { Explain = Explain.Choices };
                programs.Push(BossProgram.Load(Path.Combine(folder, words[1]), options));
                diagnostics = programs.Peek().Warnings;
            }
            catch (CompileException failure)
            {
                diagnostics = failure.Diagnostics;
            }
            foreach (Diagnostic found in diagnostics)
            {
                Print("diagnostic", found.Code, found.Place.Line, found.Place.Column);
            }
            if (diagnostics.Any(found => found.IsError)) Print("refused", (int)BossResult.Compile);
        }

        private void Answer(Agent agent)
        {
            actionSerials.TryGetValue(agent, out uint serial);
            if (words[2] == "stage") serial = agent.Intent.StageSerial;
            if (words[2] == "steering") serial = agent.Intent.SteeringSerial;
            var report = (Report)Enum.Parse(typeof(Report), words[3], true);
            if (!agent.Report(serial, report)) Print("refused", (int)BossResult.Stale);
        }

        private void PrintEvents()
        {
            if (worlds.Count == 0) return;
            while (World.NextEvent(out BossEvent next)) PrintEvent(next);
        }

        private void PrintEvent(BossEvent next)
        {
            if (next.Kind == EventKind.ActionBegan) actionSerials[next.Agent] = next.Serial;
            string label = agents.First(entry => entry.Value == next.Agent).Key;
            var parts = new List<object>
            {
                "event", label, (int)next.Kind, next.Tick, Spell(next.Name), next.Serial, next.Detail, next.Place.Line,
            };
            for (int i = 0; i < next.ArgCount; i++)
            {
                parts.AddRange(new object[] { Spell(next.Arg(i).Name), next.Arg(i).X, next.Arg(i).Y });
            }
            Print(parts.ToArray());
        }

        private void PrintTick()
        {
            PrintEvents();
            foreach (string label in present)
            {
                Intent intent = agents[label].Intent;
                Print("intent", label, (int)intent.Flags, Spell(intent.State), Spell(intent.Move), (int)intent.Stage,
                    intent.Velocity.X, intent.Velocity.Y, intent.Facing.X, intent.Facing.Y, intent.TurnRate,
                    intent.Progress);
            }
        }
    }
}
