// A duel on a narrow bridge, in the terminal. The game owns positions, health and hits; troll.boss only decides.
using System;
using System.IO;
using Bosskit;

namespace Examples
{
    internal sealed class Bridge
    {
        private const double Length = 24, TurnSeconds = 0.25;
        private const double HeroStride = 1, HeroReach = 2, HeroDamage = 10, HeroMaxHp = 100;
        private readonly Agent troll;
        private double heroAt = 8, heroHp = HeroMaxHp, trollAt = 16, trollHp;
        private double dangerReach; // Of the blow that the troll is winding up.

        private Bridge(BossWorld world)
        {
            troll = world.Add("Troll", new Vec2(trollAt, 0), new Vec2(-1, 0));
            trollHp = troll.Intent.MaxHp;
        }

        private double Gap => trollAt - heroAt;

        private static int Main(string[] args)
        {
            try
            {
                string path = Path.Combine(AppContext.BaseDirectory, "troll.boss");
                using (BossProgram program = BossProgram.Load(path, new CompileOptions { Explain = Explain.Choices }))
                using (var world = new BossWorld(new WorldOptions { Seed = 1, MaxCatchUp = 60 }, program))
                {
                    new Bridge(world).Play(byBot: Array.IndexOf(args, "--bot") >= 0);
                }
                return 0;
            }
            catch (CompileException failure)
            {
                Console.Error.WriteLine(failure.Message);
                return 1;
            }
        }

        private void Play(bool byBot)
        {
            Console.WriteLine("Type a letter and Enter: a back, d forward, f strike, w why. Enter alone waits.");
            while (heroHp > 0 && trollHp > 0)
            {
                Draw();
                var command = byBot ? ChooseForBot() : Console.ReadLine();
                if (command == null) return;
                if (command == "w")
                {
                    Console.Write(troll.Why().Length > 0 ? troll.Why() : "The troll has had no choice to make yet.\n");
                    continue;
                }
                MoveHero(command);
                MoveTroll();
            }
            Console.WriteLine(heroHp > 0 ? "The hero wins." : "The troll wins.");
        }

        private string ChooseForBot()
        {
            if (troll.Intent.Stage == Stage.Windup) return Gap <= dangerReach ? "a" : "";
            return Gap <= HeroReach ? "f" : "d";
        }

        private void MoveHero(string command)
        {
            if (command == "a") heroAt = Math.Max(heroAt - HeroStride, 0);
            if (command == "d") heroAt = Math.Min(heroAt + HeroStride, trollAt - 1);
            if (command != "f" || Gap > HeroReach) return;
            trollHp -= HeroDamage;
            troll.Raise("hurt", new NamedValue("damage", HeroDamage), new NamedValue("from", new Vec2(heroAt, 0)));
        }

        private void MoveTroll()
        {
            troll.Sense(new Senses
            {
                Position = new Vec2(trollAt, 0),
                Facing = new Vec2(-1, 0),
                Hp = trollHp,
                Target = new Body(1, new Vec2(heroAt, 0), heroHp, HeroMaxHp),
            });
            troll.World.Advance(TurnSeconds);
            while (troll.World.NextEvent(out BossEvent next)) React(next);
            trollAt += troll.Intent.Velocity.X * TurnSeconds;
            trollAt = Math.Min(Math.Max(trollAt, heroAt + 1), Length - 1);
        }

        private void React(BossEvent next)
        {
            if (next.Kind == EventKind.Telegraph) dangerReach = next.Number("reach");
            if (next.Kind == EventKind.Emit && next.Name == "roar") Console.WriteLine("The troll roars!");
            if (next.Kind != EventKind.HitOpened || Gap > next.Number("reach")) return;
            heroHp -= next.Number("damage");
            troll.Raise("landed");
            Console.WriteLine($"The troll's {next.Text} hits for {next.Number("damage")}.");
        }

        private void Draw()
        {
            Intent intent = troll.Intent;
            var planks = new char[(int)Length];
            for (int i = 0; i < planks.Length; i++)
            {
                planks[i] = intent.Stage == Stage.Windup && Math.Abs(i - trollAt) <= dangerReach ? '!' : '_';
            }
            planks[(int)heroAt] = '@';
            planks[(int)trollAt] = 'T';
            string doing = intent.Move.IsNone ? "" : $"{troll.World.Spell(intent.Move)} ({intent.Stage})";
            Console.WriteLine($"{new string(planks)}  hero {heroHp,3}  troll {trollHp,3}  {doing}");
        }
    }
}
