package workloads;

import io.reactivex.rxjava3.core.*;
import io.reactivex.rxjava3.schedulers.TestScheduler;
import io.reactivex.rxjava3.subjects.*;
import java.util.concurrent.TimeUnit;

/** Runs event pipelines on one thread. */
public class RxjavaWorkload extends Lesson {
  public static void main(String[] args) throws Exception {
    new RxjavaWorkload().run(args);
  }

  @Override
  void inputA() throws Exception {
    for (int i = 0; i < scaled(600); i++) {
      Flowable<String> words = Flowable.fromIterable(words(2 + skewed(300)));
      use(words.filter(word -> word.length() > 4).flatMap(word -> Flowable.range(0, word.length())).scan(Integer::sum)
          .buffer(5).concatMap(Flowable::fromIterable).distinctUntilChanged().take(200).toList().blockingGet());
      use(words.groupBy(String::length).flatMapSingle(Flowable::count).zipWith(words.cache(), (n, word) -> word + n)
          .onBackpressureBuffer().replay().refCount().reduce("", String::concat).blockingGet());
      TestScheduler clock = new TestScheduler();
      Subject<String> typed = pick(PublishSubject.create(), BehaviorSubject.create(), ReplaySubject.<String>createWithSize(4));
      Observable<String> searches = typed.debounce(3, TimeUnit.SECONDS, clock).switchMap(word -> Observable.just(word, "!")).share();
      var subscription = Observable.combineLatest(searches, typed.mergeWith(searches), String::concat).observeOn(clock)
          .window(4).concatMap(window -> window.skip(1)).retry(2).subscribe(this::use);
      for (String word : words(30)) {
        typed.onNext(word);
        clock.advanceTimeBy(skewed(9), TimeUnit.SECONDS);
      }
      if (i % 3 == 0) subscription.dispose();
      typed.onComplete();
    }
  }
}
